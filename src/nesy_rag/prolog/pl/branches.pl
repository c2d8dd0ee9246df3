:- module(nesy_branches,
          [ merged/2,                   % +Solutions, -Branches
            narrowed/3,                 % +Branches, +Scope, -Fewer
            failed/1                    % +Solution
          ]).
:- use_module(library(apply), [maplist/2, maplist/3, partition/4]).
:- use_module(library(lists), [append/3, member/2, nth1/3, same_length/2]).
:- use_module(library(pairs), [group_pairs_by_key/2, pairs_values/2]).
:- use_module(steps).
:- use_module(values).

/** <module> Keep the ways through a rule few

A solution is Values-Step: the values of the variables that later goals need, and the step under
which they have them. The rest of a rule runs once for each branch, so solutions that later goals
cannot tell apart must be one branch. Otherwise 50 disjunctions in a row would be 2^50 branches.
*/

%!  merged(+Solutions, -Branches) is det.
%
%   Solutions with equal values become one branch. Those that failed are kept, since they explain
%   a "no", but as alternatives inside the first branch, whose truth they cannot change.

merged([], []) :- !.
merged([Only], [Only]) :- !.
merged(Solutions, [Values-Step]) :-
    Solutions = [Values-_|_],
    (   Values == []
    ;   \+ ( member(Solution, Solutions), \+ failed(Solution) )
    ),
    !,
    pairs_values(Solutions, Steps),
    any_of(Steps, Step).
merged(Solutions, [Values-Step|Others]) :-
    partition(failed, Solutions, Failed, Live),
    grouped(Live, [Values-First|Others]),
    pairs_values(Failed, Steps),
    any_of([First|Steps], Step).

%!  failed(+Solution) is semidet.

failed(_-Step) :-
    status(Step, false).

grouped(Solutions, Branches) :-
    findall(Values-(Place-Step), nth1(Place, Solutions, Values-Step), Placed),
    keysort(Placed, ByValues),
    group_pairs_by_key(ByValues, Groups),
    maplist(placed_branch, Groups, Unordered),
    keysort(Unordered, InOrder),
    pairs_values(InOrder, Branches).

placed_branch(Values-Placed, Place-(Values-Step)) :-
    Placed = [Place-_|_],
    pairs_values(Placed, Steps),
    any_of(Steps, Step).

%!  narrowed(+Branches, +Scope, -Fewer) is det.
%
%   Where branches would multiply too far, as in a score summed over many unanswered questions,
%   they become one whose values are new unknowns. That may ask too much, but never decides wrongly.

narrowed(Branches, Scope, [Unknowns-Step]) :-
    Branches = [Values-_, _|_],
    get_dict(width, Scope, Width),
    length(Branches, Count),
    Width > 1,
    Width * Count > 32,
    \+ ( member(Others-_, Branches), member(Value, Others), \+ scalar(Value) ),
    pairs_values(Branches, Steps),
    awaited(Steps, Awaited),
    Awaited \== [],
    !,
    any_of(Steps, Step),
    findall(Read, ( member(Others-_, Branches), member(value(_, _, Own, _), Others),
                    member(Read, Own) ), InValues),
    append(Awaited, InValues, AllReads),
    sort(AllReads, Reads),
    same_length(Values, Unknowns),
    maplist(new_unknown(Reads), Unknowns).
narrowed(Branches, _, Branches).

scalar(Value) :-
    nonvar(Value),
    \+ is_list(Value),
    \+ is_undetermined(Value).
