:- module(nesy_sharing,
          [ forget_shared/0,
            shared_step/3,              % +Call, :Prove, -Step
            shared_steps/1              % -Steps
          ]).
:- use_module(library(lists), [member/2]).
:- use_module(steps).

/** <module> Prove a costly rule once, however many others rest on it

Rules that share rules, layer upon layer, would otherwise double the proof at each layer. A cheap
rule is proved again wherever it is called, so that an ordinary proof is a plain tree.
*/

:- meta_predicate shared_step(+, 1, -).
:- dynamic proved/3.

%!  forget_shared is det.

forget_shared :-
    retractall(proved(_, _, _)),
    flag(nesy_shared, _, 0).

%!  shared_step(+Call, :Prove, -Step) is nondet.
%
%   Call is Module:Name, a rule with no arguments. A proof that met a cycle is not kept, since it
%   depends on who called.

shared_step(Call, _, Reference) :-
    proved(Call, Reference, _),
    !.
shared_step(Call, Prove, Step) :-
    flag(nesy_cycles, Cycles, Cycles),
    statistics(inferences, Before),
    findall(Own, call(Prove, Own), Steps),
    statistics(inferences, After),
    (   After - Before > 20000,
        flag(nesy_cycles, Cycles, Cycles)
    ->  any_of(Steps, Whole),
        status(Whole, Status),
        awaited([Whole], Reads),
        flag(nesy_shared, Place, Place + 1),
        Step = shared(Status, Place, Reads),
        assertz(proved(Call, Step, Whole))
    ;   member(Step, Steps)
    ).

%!  shared_steps(-Steps) is det.
%
%   Steps are those that shared/3 refers to by place. Each refers only to earlier ones.

shared_steps(Steps) :-
    findall(Step, proved(_, _, Step), Steps).
