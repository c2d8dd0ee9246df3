:- module(nesy_diagnostics,
          [ collecting/2,               % :Goal, -Diagnostics
            refuse/3,                   % +Place, +Format, +Arguments
            warn/3,                     % +Place, +Format, +Arguments
            refused/0
          ]).

/** <module> What the checker has to say

A Place is an offset, or a span From-To whose text is shown before the message.
*/

:- meta_predicate collecting(0, -).
:- dynamic diagnostic/4.

%!  collecting(:Goal, -Diagnostics) is semidet.
%
%   Diagnostics has [Severity, From, To, Message] for each thing that Goal reported.

collecting(Goal, Diagnostics) :-
    retractall(diagnostic(_, _, _, _)),
    once(Goal),
    findall([Severity, From, To, Message], retract(diagnostic(Severity, From, To, Message)),
            Diagnostics).

%!  refuse(+Place, +Format, +Arguments) is det.
%!  warn(+Place, +Format, +Arguments) is det.

refuse(Place, Format, Arguments) :-
    report(error, Place, Format, Arguments).

warn(Place, Format, Arguments) :-
    report(warning, Place, Format, Arguments).

report(Severity, Place, Format, Arguments) :-
    (   Place = From-To
    ->  true
    ;   From-To = Place-Place
    ),
    format(string(Message), Format, Arguments),
    assertz(diagnostic(Severity, From, To, Message)).

%!  refused is semidet.
%
%   An error has been reported.

refused :-
    \+ \+ diagnostic(error, _, _, _).
