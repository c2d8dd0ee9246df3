:- module(nesy_language,
          [ parsed_clause/2,            % +Item, -Clause
            body_goal/2,                % +Body, -Goal
            plain_arguments/2,          % +Goal, +Span
            signature/2                 % ?Goal, ?Arguments
          ]).
:- use_module(library(apply), [maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(declarations).
:- use_module(diagnostics).
:- use_module(nesy, []).
:- use_module(reader).

/** <module> The allow-list: what a clause may be made of

A parsed body is and(A, B), or(A, B), not(A), if(Condition, Then, Else, Span), or a goal:

  - builtin(Goal, Span), own(Goal, Span) or foreign(Module, Claim, Span)
  - people(People, Person, Body, Counts, Span), where Counts has the result of count_people/4
  - refused(Variables), for a goal that has been reported
*/

%!  signature(?Goal, ?Arguments) is nondet.
%
%   Goal is allowed. Each of its arguments is sum(Term) for arithmetic, in(Type, Term),
%   out(Type, Term), or data(Term) where typing.pl has a rule of its own.

signature(true, []).
signature(fail, []).
signature(false, []).
signature(A < B, [sum(A), sum(B)]).
signature(A =< B, [sum(A), sum(B)]).
signature(A > B, [sum(A), sum(B)]).
signature(A >= B, [sum(A), sum(B)]).
signature(A =:= B, [sum(A), sum(B)]).
signature(A =\= B, [sum(A), sum(B)]).
signature(A is B, [sum(B), out(number, A)]).
signature(A @< B, [in(date, A), in(date, B)]).
signature(A @=< B, [in(date, A), in(date, B)]).
signature(A @> B, [in(date, A), in(date, B)]).
signature(A @>= B, [in(date, A), in(date, B)]).
signature(A = B, [data(A), data(B)]).
signature(A \= B, [data(A), data(B)]).
signature(A == B, [data(A), data(B)]).
signature(A \== B, [data(A), data(B)]).
signature(member(Item, List), [data(Item), data(List)]).
signature(memberchk(Item, List), [data(Item), data(List)]).
signature(between(Low, High, N), [in(number, Low), in(number, High), in(number, N)]).
signature(sum_list(List, Sum), [in(list(number), List), out(number, Sum)]).
signature(today(Date), [out(date, Date)]).
signature(elapsed(From, To, Unit, N),
          [in(date, From), in(date, To), in(Units, Unit), out(number, N)]) :-
    units(Units).
signature(date_plus(Date, N, Unit, Later),
          [in(date, Date), in(number, N), in(Units, Unit), out(date, Later)]) :-
    units(Units).
signature(attribute(Person, Name, Value), [data(Person), data(Name), data(Value)]).

units(one_of([days, weeks, months, years])).

function(Name, 1) :- memberchk(Name, [-, abs, floor, ceiling, round, truncate]).
function(Name, 2) :- memberchk(Name, [+, -, *, /, //, mod, min, max]).

quantifier(any_person(People, Person, Goal), People, Person, Goal, []).
quantifier(every_person(People, Person, Goal), People, Person, Goal, []).
quantifier(count_people(People, Person, Goal, Count), People, Person, Goal, [Count]).

%!  parsed_clause(+Item, -Clause) is semidet.
%
%   Clause is clause(Head, Body, HeadSpan, VariableNames). Fails for an item that defines nothing.

parsed_clause(item(Term, Layout, Names, _), clause(Head, Body, Span, Names)) :-
    \+ subsumes_term((:- _), Term),
    (   subsumes_term((_ :- _), Term)
    ->  Term = (Written :- Goals),
        argument_layouts(Layout, [HeadLayout, BodyLayout]),
        body(Goals, BodyLayout, 0, Body)
    ;   Written-HeadLayout = Term-Layout,
        Body = builtin(true, Span)
    ),
    span(HeadLayout, Span),
    (   predicate(Written, Name, Arguments)
    ->  (   allowed(maplist(data, Arguments), Span)
        ->  Head = Written
        ;   length(Arguments, Arity),
            functor(Head, Name, Arity)
        )
    ;   refuse(Span, "a clause defines a predicate of this module, with a lower-case name", []),
        fail
    ).

predicate(Term, Name, Arguments) :-
    (   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        Arguments \== []
    ;   Name-Arguments = Term-[]
    ),
    is_name(Name).

body(Goal, Layout, Depth, Body) :-
    span(Layout, Span),
    (   allowed(nested(Goal, Layout, Span, Depth, Body), Span)
    ->  true
    ;   term_variables(Goal, Variables),
        Body = refused(Variables)
    ).

allowed(Check, Span) :-
    catch(Check, not_allowed(Format, Arguments), ( refuse(Span, Format, Arguments), fail )).

nested(Goal, _, _, _, _) :-
    var(Goal),
    throw(not_allowed("a variable cannot be called; write the goal out", [])).
nested(_, _, _, Depth, _) :-
    Depth > 100,
    throw(not_allowed("goals are nested more than 100 deep", [])).
nested((A, B), Layout, _, Depth, and(First, Second)) :-
    !,
    operands(Layout, Depth, A, B, First, Second).
nested((A ; B), Layout, _, Depth, Body) :-
    !,
    operands(Layout, Depth, A, B, First, Second),
    (   First = if(If, Then, none, Span)
    ->  Body = if(If, Then, Second, Span)
    ;   Body = or(First, Second)
    ).
nested((A -> B), Layout, Span, Depth, if(If, Then, none, Span)) :-
    !,
    operands(Layout, Depth, A, B, If, Then).
nested(\+ Goal, Layout, _, Depth, not(Body)) :-
    !,
    argument_layouts(Layout, [Inner]),
    Deeper is Depth + 1,
    body(Goal, Inner, Deeper, Body).
nested(Goal, Layout, Span, Depth, people(People, Person, Body, Counts, Span)) :-
    quantifier(Goal, People, Person, Test, Counts),
    !,
    maplist(data, [People, Person|Counts]),
    argument_layouts(Layout, [_, _, Inner|_]),
    Deeper is Depth + 1,
    body(Test, Inner, Deeper, Body).
nested(Module:Claim, _, Span, _, foreign(Module, Claim, Span)) :-
    !,
    (   is_name(Module),
        is_name(Claim)
    ->  true
    ;   throw(not_allowed("only a claim of another module can be called, as module:claim", []))
    ).
nested(Goal, _, Span, _, builtin(Goal, Span)) :-
    signature(Goal, Arguments),
    !,
    maplist(argument, Arguments).
nested(Goal, _, Span, _, own(Goal, Span)) :-
    predicate(Goal, _, _),
    !.
nested(!, _, _, _, _) :-
    throw(not_allowed("the cut is not allowed; make the clauses exclude each other with \\+", [])).
nested(_, _, _, _, _) :-
    throw(not_allowed("this is not a goal that a module may use", [])).

% A chain such as (a, b, c) leans to the right, and is not nesting.
operands(Layout, Depth, A, B, First, Second) :-
    argument_layouts(Layout, [LeftLayout, RightLayout]),
    Deeper is Depth + 1,
    body(A, LeftLayout, Deeper, First),
    (   RightLayout = parentheses_term_position(_, _, _)
    ->  body(B, RightLayout, Deeper, Second)
    ;   body(B, RightLayout, Depth, Second)
    ).

argument(sum(Term)) :- arithmetic(Term).
argument(in(_, Term)) :- data(Term).
argument(out(_, Term)) :- data(Term).
argument(data(Term)) :- data(Term).

arithmetic(Term) :-
    (   \+ compound(Term)
    ;   Term = date(_, _, _)
    ),
    !,
    data(Term).
arithmetic(Term) :-
    compound_name_arguments(Term, Name, Arguments),
    length(Arguments, Arity),
    (   function(Name, Arity)
    ->  maplist(arithmetic, Arguments)
    ;   memberchk(Name, [^, **]),
        Arguments = [Base, Exponent],
        integer(Exponent),
        between(0, 100, Exponent)
    ->  arithmetic(Base)
    ;   throw(not_allowed("~q is not allowed in arithmetic; use + - * / // mod min max abs floor \c
                           ceiling round truncate, or ^ with a whole number up to 100",
                          [Name/Arity]))
    ).

data(Term) :-
    (   ( var(Term) ; atom(Term), Term \== null ; string(Term) )
    ->  true
    ;   number(Term)
    ->  (   Term =:= Term,
            abs(Term) < 10^30,
            ( Term =:= 0 ; abs(Term) > 1 rdiv 10^30 )
        ->  true
        ;   throw(not_allowed("a number has at most 30 digits", []))
        )
    ;   is_list(Term)
    ->  maplist(data, Term)
    ;   Term = date(_, _, _)
    ->  (   nesy:is_date(Term)
        ->  true
        ;   throw(not_allowed("a date is a real day, written out as date(2026, 3, 1); work with \c
                               dates through elapsed/4 and date_plus/4", []))
        )
    ;   throw(not_allowed("an argument is a variable, a number, an atom, a string, a date or a \c
                           list; compute with `is` first, and write numbers as 1200.50", []))
    ).

%!  plain_arguments(+Goal, +Span) is semidet.
%
%   The arguments of a call to one of the module's own predicates are data.

plain_arguments(Goal, Span) :-
    Goal =.. [_|Arguments],
    allowed(maplist(data, Arguments), Span).

%!  body_goal(+Body, -Goal) is nondet.

body_goal(Body, Goal) :-
    (   parts(Body, Parts)
    ->  member(Part, Parts),
        body_goal(Part, Goal)
    ;   Goal = Body
    ).

parts(and(A, B), [A, B]).
parts(or(A, B), [A, B]).
parts(not(A), [A]).
parts(if(If, Then, Else, _), [If, Then, Else]).
parts(people(_, _, Body, _, _), [Body]).
