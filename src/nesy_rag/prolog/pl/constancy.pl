:- module(nesy_constancy,
          [ constant_truth/3            % +Step, +Facts, -Truth
          ]).
:- use_module(library(apply), [foldl/4]).
:- use_module(library(lists), [member/2]).
:- use_module(comparisons).
:- use_module(nesy, []).
:- use_module(steps).

/** <module> Find claims that no answers can change

A search for answers that make a proof true, and for answers that make it false. It gives up
quickly and then reports nothing, since all that rests on it is a warning.
*/

%!  constant_truth(+Step, +Facts, -Truth) is semidet.
%
%   Step is Truth whatever the person answers. Facts has Name-Type.

constant_truth(Step, Facts, Truth) :-
    member(Truth-Other, [true-false, false-true]),
    \+ call_with_inference_limit(can_be(Other, Facts, Step, [], _), 20000, _),
    !.

can_be(Truth, Facts, Step, Tests0, Tests) :-
    status(Step, Status),
    (   Status == null
    ->  open_can_be(Step, Truth, Facts, Tests0, Tests)
    ;   Status == Truth,
        Tests = Tests0
    ).

open_can_be(all(_, Steps), Truth, Facts, Tests0, Tests) :-
    parts_can_be(true, Steps, Truth, Facts, Tests0, Tests).
open_can_be(any(_, Steps), Truth, Facts, Tests0, Tests) :-
    parts_can_be(false, Steps, Truth, Facts, Tests0, Tests).
open_can_be(not(_, Step), Truth, Facts, Tests0, Tests) :-
    opposite(Truth, Other),
    can_be(Other, Facts, Step, Tests0, Tests).
open_can_be(rule(_, _, _, _, Body), Truth, Facts, Tests0, Tests) :-
    can_be(Truth, Facts, Body, Tests0, Tests).
open_can_be(shared(_, _, _), _, _, Tests, Tests).
open_can_be(undetermined(_, _, _), _, _, Tests, Tests).
open_can_be(check(_, _, _, _, _, Test, _), Truth, Facts, Tests0, Tests) :-
    (   Test = test(fact(_, Name), Operator, Constant)
    ->  Tests = [test(Name, Operator, Constant, Truth)|Tests0],
        memberchk(Name-Type, Facts),
        possible(Name, Type, Tests)
    ;   Tests = Tests0
    ).

parts_can_be(NeedsAll, Steps, Truth, Facts, Tests0, Tests) :-
    (   Truth == NeedsAll
    ->  foldl(can_be(Truth, Facts), Steps, Tests0, Tests)
    ;   member(Step, Steps),
        can_be(Truth, Facts, Step, Tests0, Tests)
    ).

possible(Name, Type, Tests) :-
    findall(Constant, member(test(Name, _, Constant, _), Tests), Constants),
    candidate(Type, Constants, Value),
    forall(member(test(Name, Operator, Constant, Truth), Tests),
           (   satisfies(Operator, Value, Constant)
           ->  Truth == true
           ;   Truth == false
           )),
    !.

% If any value passes some tests against constants, then one at or next to a constant does.
candidate(bool, _, Value) :-
    !,
    member(Value, [true, false]).
candidate(one_of(Choices), _, Value) :-
    !,
    member(Value, Choices).
candidate(string, Constants, Value) :-
    !,
    member(Value, [another|Constants]).
candidate(date, Constants, Value) :-
    !,
    member(Date, Constants),
    between(-1, 1, Days),
    nesy:date_plus(Date, Days, days, Value).
candidate(Type, Constants, Value) :-
    (   least(Type, Value)
    ;   member(Constant, Constants),
        between(-1, 1, Side),
        (   memberchk(Type, [integer, integer(_), age])
        ->  Value is floor(Constant) + Side
        ;   Value is Constant + Side rdiv 10^40
        ),
        \+ ( least(Type, Least), Value < Least )
    ).

least(integer(Least), Least).
least(age, 0).
least(duration(_), 0).
least(money(_, _), 0).
