:- module(nesy_interpreter,
          [ prove/5,                    % +Query, +Modules, +Values, +Today, -Steps
            prove_alone/4               % +Module, +Key, +Claim, -Step
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [append/3, member/2]).
:- use_module(bands).
:- use_module(branches).
:- use_module(comparisons).
:- use_module(nesy, []).
:- use_module(people).
:- use_module(predicates).
:- use_module(sharing).
:- use_module(steps).
:- use_module(values).

/** <module> Run a query to a proof, leaving tests on unknown facts open

A test on the person's facts never fails: it yields a step that is true, false or open, and the
rule goes on, so the proof explains "no" and "more" as well as "yes".

The scope of a goal is a dict. It has the case (`modules`, `values`, `today`), the place (`module`,
`clause`), the calls that led there (`ancestors`, `negations`), how many branches run this same
goal (`width`), and whether the rule has already failed (`failed`).
*/

%!  prove(+Query, +Modules, +Values, +Today, -Steps) is det.
%
%   Modules has Name-Key for each loaded module, and Values has Module:Name=Value. Steps has the
%   shared steps, and last the proof.

prove(Query, Modules, Written, Today, Steps) :-
    nesy:exact(Written, Values),
    proved(Query, Modules, Values, value(known(Today), today(date), [today], []), fault, Step),
    shared_steps(Shared),
    append(Shared, [Step], Steps).

%!  prove_alone(+Module, +Key, +Claim, -Step) is det.
%
%   Prove Claim knowing nothing: no fact, no date, and no other module.

prove_alone(Module, Key, Claim, Step) :-
    unknown_value(today(date), date, [today], Today),
    proved(Module:Claim, [Module-Key], [], Today, undetermined, Step).

proved(Query, Modules, Values, Today, IfMissing, Step) :-
    flag(nesy_unknowns, _, 0),
    forget_shared,
    step(scope{ modules: Modules, values: Values, today: Today, if_missing: IfMissing,
                module: null, clause: 0, ancestors: [], negations: 0, width: 1, failed: false },
         Query, Step).

%!  step(+Scope, +Goal, -Step) is det.
%
%   Step stands for all the solutions of Goal, and binds nothing.

step(Scope, Goal, Step) :-
    findall(Own, solve(Goal, [], Scope, Own), Steps),
    any_of(Steps, Step).

%!  solve(+Goal, +Needed, +Scope, -Step) is nondet.
%
%   Goal holds, with the bindings that it made, if Step does. Only the variables in Needed are
%   sure to be bound, and not even those where Step is false.

solve(true, _, _, all(true, [])) :- !.
solve(fail, _, _, _) :- !, fail.
solve(false, _, _, _) :- !, fail.
solve((First, Second), Needed, Scope, Step) :-
    !,
    conjuncts((First, Second), Conjuncts, []),
    with_later_variables(Conjuncts, Needed, Goals),
    conjunction(Goals, Needed, Scope, Steps),
    all_of(Steps, Step).
solve((If -> Then ; Else), Needed, Scope, Step) :-
    !,
    negated(Scope, Inner),
    step(Inner, If, Holds),
    negation(Holds, Fails),
    solve(('$step'(Holds), Then ; '$step'(Fails), Else), Needed, Scope, Step).
solve((If -> Then), Needed, Scope, Step) :-
    !,
    solve((If, Then), Needed, Scope, Step).
solve('$step'(Step), _, _, Step) :-
    !,
    Step \= any(false, []).
solve('$band'(Row, Pick), _, Scope, Step) :-
    !,
    band_step(Row, Pick, solve, Scope, Step).
solve((Either ; Or), Needed, Scope, Step) :-
    !,
    (   solve(Either, Needed, Scope, Step)
    ;   solve(Or, Needed, Scope, Step)
    ).
solve(\+ Goal, _, Scope, Step) :-
    !,
    negated(Scope, Inner),
    step(Inner, Goal, Positive),
    negation(Positive, Step).
solve(Module:Claim, _, Scope, Step) :-
    !,
    claim_step(Module, Claim, solve, Scope, Step).
solve(Goal, _, Scope, Step) :-
    relation(Goal, Operator, Left, Right),
    !,
    comparison(Operator, Left, Right, Scope, Step).
solve(Goal, _, Scope, Step) :-
    result(Goal, Scope, Result, Value),
    !,
    matched(Result, Value, Scope, Step).
solve(memberchk(Item, List), Needed, Scope, Step) :-
    !,
    solve(member(Item, List), Needed, Scope, Step).
solve(member(Item, List), _, Scope, Step) :-
    !,
    (   is_list(List)
    ->  findall(Item-Own, ( member(Member, List), matched(Item, Member, Scope, Own) ), Found),
        telling(Found, Solutions),
        member(Item-Step, Solutions)
    ;   undetermined("the text gives no list for these values", [], Scope, Step),
        undetermined_value(Step, Value),
        ignore(Item = Value)
    ).
solve(any_person(People, Person, Goal), _, Scope, Step) :-
    !,
    quantified(any, People, Person, Goal, step(Scope), Scope, Step).
solve(every_person(People, Person, Goal), _, Scope, Step) :-
    !,
    quantified(every, People, Person, Goal, step(Scope), Scope, Step).
solve(Goal, Needed, Scope, Step) :-
    predicate_step(Goal, Needed, solve, Scope, Step).

relation(A < B, <, A, B).
relation(A =< B, =<, A, B).
relation(A > B, >, A, B).
relation(A >= B, >=, A, B).
relation(A =:= B, =, A, B).
relation(A =\= B, \=, A, B).
relation(A @< B, <, A, B).
relation(A @=< B, =<, A, B).
relation(A @> B, >, A, B).
relation(A @>= B, >=, A, B).
relation(A == B, =, A, B).
relation(A \== B, \=, A, B).
relation(A \= B, \=, A, B).

%!  result(+Goal, +Scope, -Result, -Value) is semidet.
%
%   Goal works out Value and unifies it with its argument Result.

result(Result = Value, _, Result, Value).
result(Result is Expression, Scope, Result, Value) :-
    evaluated(Expression, Scope, Value).
result(sum_list(Numbers, Result), Scope, Result, Value) :-
    (   Numbers = [First|Rest]
    ->  foldl(added, Rest, First, Sum)
    ;   Numbers == []
    ->  Sum = 0
    ;   Sum = abs(Numbers)
    ),
    evaluated(Sum, Scope, Value).
result(today(Result), Scope, Result, Value) :-
    get_dict(today, Scope, Value).
result(elapsed(From, To, Unit, Result), Scope, Result, Value) :-
    evaluated(elapsed(From, To, Unit), Scope, Value).
result(date_plus(Date, Count, Unit, Result), Scope, Result, Value) :-
    evaluated(date_plus(Date, Count, Unit), Scope, Value).
result(attribute(Person, Name, Result), _, Result, Value) :-
    attribute_value(Person, Name, Value).
result(count_people(People, Person, Goal, Result), Scope, Result, Value) :-
    negated(Scope, Inner),
    counted(People, Person, Goal, step(Inner), Scope, Value).

added(Number, Sum, Sum + Number).

negated(Scope, Inner) :-
    get_dict(negations, Scope, Count),
    More is Count + 1,
    put_dict(negations, Scope, More, Inner).

%!  conjunction(+Goals, +Needed, +Scope, -Steps) is nondet.
%
%   Each of Goals is Goal-Later, as with_later_variables/3 gives them.

conjunction([], _, _, []).
conjunction([Goal-Later|Goals], Needed, Scope, [Step|Steps]) :-
    term_variables(Later, Shared),
    findall(Shared-Own, solve(Goal, Shared, Scope, Own), Solutions),
    merged(Solutions, AllBranches),
    narrowed(AllBranches, Goals, Scope, Branches, Inner),
    (   Branches = [Shared-Step]
    ->  following(Step, Shared, Goals, Inner, Rest, Next),
        conjunction(Rest, Needed, Next, Steps)
    ;   Steps = [],
        forked(Branches, Shared, Goals, Needed, Inner, Step)
    ).

forked(Branches, Shared, Goals, Needed, Scope, Step) :-
    findall(Needed-Whole,
            ( member(Shared-First, Branches),
              conjunction(Goals, Needed, Scope, Rest),
              all_of([First|Rest], Whole) ),
            Solutions),
    merged(Solutions, Merged),
    member(Needed-Step, Merged).

% After a failure the other goals still run, but for those that need a value it did not give.
following(Step, Shared, Goals, Scope, Rest, Next) :-
    (   status(Step, false)
    ->  put_dict(failed, Scope, true, Next),
        term_variables(Shared, Unbound),
        independent(Goals, Unbound, Rest)
    ;   Rest-Next = Goals-Scope
    ).

independent(Goals, [], Goals) :- !.
independent([], _, []).
independent([Goal-Later|Goals], Unbound, Rest) :-
    (   with_later_variables([Goal], Unbound, [_-[]])
    ->  Rest = [Goal-Later|More],
        independent(Goals, Unbound, More)
    ;   term_variables(Unbound-Goal, Wider),
        independent(Goals, Wider, Rest)
    ).
