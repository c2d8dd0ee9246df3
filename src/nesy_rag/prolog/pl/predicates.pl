:- module(nesy_predicates,
          [ claim_step/5,               % +Module, +Claim, :Solve, +Scope, -Step
            predicate_step/5,           % +Goal, +Needed, :Solve, +Scope, -Step
            matched/4,                  % ?Term, ?Pattern, +Scope, -Step
            telling/2                   % +Solutions, -Telling
          ]).
:- use_module(library(apply), [exclude/3, include/3]).
:- use_module(library(lists), [append/3, flatten/2, member/2]).
:- use_module(branches).
:- use_module(comparisons).
:- use_module(program).
:- use_module(recursion).
:- use_module(sharing).
:- use_module(steps).
:- use_module(values).

/** <module> Calls to what a module defines: dynamic facts, tables and rules

Solve is the interpreter's solve/4, which runs the bodies.
*/

:- meta_predicate
    claim_step(+, +, 4, +, -),
    predicate_step(+, +, 4, +, -).

%!  claim_step(+Module, +Claim, :Solve, +Scope, -Step) is nondet.

claim_step(Module, Claim, Solve, Scope, Step) :-
    get_dict(modules, Scope, Modules),
    (   memberchk(Module-Key, Modules),
        definition(Key, Claim, 0, stated(marks(Role, _, _), _)),
        Role \== null
    ->  put_dict(module, Scope, Module, Inner),
        predicate_step(Claim, [], Solve, Inner, Step)
    ;   get_dict(if_missing, Scope, undetermined)
    ->  undetermined("it rests on another module", [], Scope, Step)
    ;   memberchk(Module-_, Modules)
    ->  throw(fault("~w:~w is called, but that module has no such claim", [Module, Claim]))
    ;   throw(fault("~w:~w is called, but there is no module ~w", [Module, Claim, Module]))
    ).

%!  predicate_step(+Goal, +Needed, :Solve, +Scope, -Step) is nondet.

predicate_step(Goal, Needed, Solve, Scope, Step) :-
    get_dict(module, Scope, Module),
    get_dict(modules, Scope, Modules),
    memberchk(Module-Key, Modules),
    functor(Goal, Name, Arity),
    (   definition(Key, Name, Arity, Definition)
    ->  true
    ;   throw(fault("~w calls ~q, which it does not define", [Module, Name/Arity]))
    ),
    (   Definition = asked(Type, Offset)
    ->  fact_value(Name, Type, Offset, Scope, Value),
        arg(1, Goal, Argument),
        matched(Value, Argument, Scope, Step)
    ;   recursion(Module:Goal, Scope, Stop)
    ->  flag(nesy_cycles, Cycles, Cycles + 1),
        Step = Stop
    ;   entered(Module:Goal, Scope, Inner),
        Prove = stated_step(Definition, Goal, Needed, Solve, Inner),
        (   Arity == 0
        ->  shared_step(Module:Goal, Prove, Step)
        ;   call(Prove, Step)
        )
    ).

%!  matched(?Term, ?Pattern, +Scope, -Step) is semidet.

matched(Term, Pattern, Scope, Step) :-
    matching(Term, Pattern, Scope, Checks, []),
    all_of(Checks, Step).

%!  telling(+Solutions, -Telling) is det.
%
%   Once a value is found in a list, the entries that it is not tell nobody anything.

telling(Solutions, Telling) :-
    (   member(_-Step, Solutions),
        status(Step, true)
    ->  exclude(failed, Solutions, Telling)
    ;   Telling = Solutions
    ).


                 /*******************************
                 *        ROWS AND RULES        *
                 *******************************/

stated_step(stated(Marks, Clauses), Goal, Needed, Solve, Scope, Step) :-
    (   Marks = marks(null, _, _)
    ->  apart(Clauses, Rows, Rules)
    ;   Rows-Rules = []-Clauses
    ),
    term_variables(Goal, Outputs),
    findall(Outputs-Own, ( member(Row, Rows), row_step(Row, Goal, Scope, Own) ), Matches),
    findall(Outputs-Own,
            ( member(Rule, Rules), rule_step(Rule, Marks, Goal, Needed, Solve, Scope, Own) ),
            Derived),
    (   is_lookup(Goal, Rows)
    ->  exclude(failed, Matches, Found),
        append(Found, Derived, Solutions),
        (   member(Outputs-Step, Solutions)
        ;   no_row(Goal, Rows, Solutions, Scope, Step)
        )
    ;   telling(Matches, Found),
        listed(Marks, Goal, Rows, Found, Scope, Listed),
        append(Listed, Derived, Solutions),
        member(Outputs-Step, Solutions)
    ).

apart([], [], []).
apart([Clause|Clauses], Rows, Rules) :-
    (   arg(2, Clause, true)
    ->  Rows = [Clause|MoreRows],
        apart(Clauses, MoreRows, Rules)
    ;   Rules = [Clause|MoreRules],
        apart(Clauses, Rows, MoreRules)
    ).

row_step(clause(Head, true, Offset), Goal, Scope, Step) :-
    Head =.. [Name|Cells],
    Goal =.. [Name|Arguments],
    flatten(Cells, Flat),
    include(nonvar, Flat, Constants),
    (   ground(Arguments)
    ->  IsTest = true
    ;   IsTest = false
    ),
    quoted(Offset, Cells, Values),
    matching(Arguments, Values, Scope, Checks, []),
    get_dict(module, Scope, Module),
    (   IsTest == true,
        Checks \== []
    ->  Steps = Checks
    ;   append(Checks, [given(true, Name, Constants, cite(Module, [Offset]))], Steps)
    ),
    all_of(Steps, Step).

% Only a rule can say that it is an open list, so the rows of one stand under a rule.
listed(Marks, Goal, [clause(_, _, Offset)|_], Found, Scope, [Outputs-Rule]) :-
    Marks = marks(_, _, true),
    ground(Goal),
    merged(Found, [Outputs-Body]),
    !,
    put_dict(clause, Scope, Offset, Inner),
    rule(Goal, Marks, Inner, Body, Rule).
listed(_, _, _, Found, _, Found).

rule_step(clause(Head, Body, Offset), Marks, Goal, Needed, Solve, Outer, Step) :-
    put_dict(clause, Outer, Offset, Scope),
    Head =.. [Name|Parameters],
    Goal =.. [Name|Arguments],
    matched(Arguments, Parameters, Scope, Match),
    (   status(Match, false)
    ->  put_dict(failed, Scope, true, Inner)
    ;   Inner = Scope
    ),
    term_variables(Needed, Wanted),
    findall(Wanted-Own, call(Solve, Body, Wanted, Inner, Own), Solutions),
    (   Solutions-Arguments == []-[]
    ->  Proof = any(false, [])
    ;   merged(Solutions, Branches),
        member(Wanted-Proof, Branches)
    ),
    all_of([Match, Proof], Whole),
    rule(Goal, Marks, Scope, Whole, Step).

rule(Goal, Marks, Scope, Body, rule(Status, Label, Marks, Cite, Body)) :-
    functor(Goal, Name, _),
    atom_string(Name, Label),
    status(Body, Status),
    clause_cite(Scope, Cite).

% A lookup gives a key and asks for a value. With every argument given, it tests membership.
is_lookup(Goal, [_|_]) :-
    \+ ground(Goal),
    arg(_, Goal, Key),
    nonvar(Key),
    !.

no_row(Goal, [clause(_, _, Offset)|_], Solutions, Scope, Step) :-
    findall(Key, ( member(_-Found, Solutions), \+ status(Found, false), key(Found, Key) ), Keys),
    any_of(Keys, SomeRow),
    \+ status(SomeRow, true),
    negation(SomeRow, NoRow),
    put_dict(clause, Scope, Offset, Table),
    undetermined_call("the text gives no ~w for this case", Goal, Table, Undetermined),
    all_of([NoRow, Undetermined], Step).

key(all(_, Steps), Key) :-
    append(Checks, [given(_, _, _, _)], Steps),
    !,
    all_of(Checks, Key).
key(Step, Step).
