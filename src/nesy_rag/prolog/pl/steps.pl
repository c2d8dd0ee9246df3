:- module(nesy_steps,
          [ status/2,                   % +Step, ?Status
            all_of/2,                   % +Steps, -Step
            any_of/2,                   % +Steps, -Step
            negation/2,                 % +Step, -Negation
            undetermined/4,             % +Format, +Arguments, +Scope, -Step
            spoken/2,                   % +Term, -Words
            clause_cite/2,              % +Scope, -Cite
            opposite/2,                 % ?Status, ?Opposite
            awaited/2                   % +Steps, -Reads
          ]).
:- use_module(library(lists), [append/3, member/2]).

/** <module> The steps of a proof

The first argument of a step is its status: `true`, `false`, or `null` while it is open.

  - all(Status, Steps), any(Status, Steps), not(Status, Step)
  - rule(Status, Name, Marks, Cite, Body)
  - check(Status, Operator, Left, Right, Reads, Test, Cite): see comparisons.pl
  - given(true, Name, Values, Cite)
  - undetermined(null, Reason, Cite)
  - shared(Status, Place, Reads): see sharing.pl

A Cite is cite(Module, Offsets), where the offsets name clauses and declarations.
*/

%!  status(+Step, ?Status) is semidet.

status(Step, Status) :-
    arg(1, Step, Status).

%!  all_of(+Steps, -Step) is det.
%!  any_of(+Steps, -Step) is det.
%
%   Nested steps of the same kind are spliced in, and a single step stands for itself.

all_of(Steps, Step) :-
    joined(all, true, false, Steps, Step).

any_of(Steps, Step) :-
    joined(any, false, true, Steps, Step).

joined(Kind, Neutral, Decisive, Steps, Step) :-
    spliced(Steps, Kind, Flat),
    (   Flat = [Only]
    ->  Step = Only
    ;   joint_status(Steps, Decisive, Neutral, Status),
        Step =.. [Kind, Status, Flat]
    ).

spliced([], _, []).
spliced([Step|Steps], Kind, Flat) :-
    (   functor(Step, Kind, 2)
    ->  arg(2, Step, Inner),
        append(Inner, Rest, Flat)
    ;   Flat = [Step|Rest]
    ),
    spliced(Steps, Kind, Rest).

joint_status([], _, Status, Status).
joint_status([Step|Steps], Decisive, SoFar, Status) :-
    status(Step, Own),
    (   Own == Decisive
    ->  Status = Decisive
    ;   Own == null
    ->  joint_status(Steps, Decisive, null, Status)
    ;   joint_status(Steps, Decisive, SoFar, Status)
    ).

%!  negation(+Step, -Negation) is det.

negation(any(false, []), all(true, [])) :- !.
negation(all(true, []), any(false, [])) :- !.
negation(Step, not(Status, Step)) :-
    status(Step, Inner),
    opposite(Inner, Status).

%!  opposite(?Status, ?Opposite) is nondet.

opposite(true, false).
opposite(false, true).
opposite(null, null).

%!  undetermined(+Format, +Arguments, +Scope, -Step) is det.

undetermined(Format, Arguments, Scope, undetermined(null, Reason, Cite)) :-
    format(string(Reason), Format, Arguments),
    clause_cite(Scope, Cite).

%!  spoken(+Term, -Words) is det.
%
%   Words is the name of Term, with spaces for its underscores.

spoken(Term, Words) :-
    functor(Term, Name, _),
    split_string(Name, "_", "", Parts),
    atomic_list_concat(Parts, ' ', Words).

%!  clause_cite(+Scope, -Cite) is det.

clause_cite(Scope, cite(Module, [Offset])) :-
    get_dict(module, Scope, Module),
    get_dict(clause, Scope, Offset).

%!  awaited(+Steps, -Reads) is det.
%
%   Reads are the unknown facts that keep some of Steps open.

awaited(Steps, Reads) :-
    findall(Read, ( member(Step, Steps), awaits(Step, Read) ), Found),
    sort(Found, Reads).

awaits(all(null, Steps), Read) :- member(Step, Steps), awaits(Step, Read).
awaits(any(null, Steps), Read) :- member(Step, Steps), awaits(Step, Read).
awaits(not(null, Step), Read) :- awaits(Step, Read).
awaits(rule(null, _, _, _, Body), Read) :- awaits(Body, Read).
awaits(shared(null, _, Reads), Read) :- member(Read, Reads).
awaits(check(null, _, _, _, Reads, _, _), Read) :-
    Read = read(_, _, unknown, _),
    member(Read, Reads).
