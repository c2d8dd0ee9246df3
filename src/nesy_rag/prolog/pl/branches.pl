:- module(nesy_branches,
          [ conjuncts//1,               % +Body
            with_later_variables/3,     % +Goals, +Needed, -Pairs
            merged/2,                   % +Solutions, -Branches
            narrowed/5,                 % +Branches, +Goals, +Scope, -Fewer, -Inner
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

%!  conjuncts(+Body)// is det.

conjuncts((First, Second)) --> !, conjuncts(First), conjuncts(Second).
conjuncts(Goal) --> [Goal].

%!  with_later_variables(+Goals, +Needed, -Pairs) is det.
%
%   Pairs has Goal-Later for each goal: its variables that a later goal or Needed has too.

with_later_variables(Goals, Needed, Pairs) :-
    maplist(term_variables, Goals, Variables),
    term_variables(Needed, Last),
    copy_term(Variables-Last, Marks-LastMarks),
    maplist(=(seen), LastMarks),
    from_the_right(Goals, Variables, Marks, Pairs).

from_the_right([], [], [], []).
from_the_right([Goal|Goals], [Own|Variables], [OwnMarks|Marks], [Goal-Later|Pairs]) :-
    from_the_right(Goals, Variables, Marks, Pairs),
    seen_before(Own, OwnMarks, Later).

seen_before([], [], []).
seen_before([Variable|Variables], [Mark|Marks], Later) :-
    (   Mark == seen
    ->  Later = [Variable|More]
    ;   Mark = seen,
        Later = More
    ),
    seen_before(Variables, Marks, More).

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

%!  narrowed(+Branches, +Goals, +Scope, -Fewer, -Inner) is det.
%
%   Goals will run in the scope Inner, once for each of Fewer. Where branches would multiply too
%   far, as in a score summed over many unanswered questions, they become one whose values are new
%   unknowns. That may ask too much, but never decides wrongly.

narrowed([Only], _, Scope, [Only], Scope) :- !.
narrowed(Branches, Goals, Scope, Fewer, Inner) :-
    get_dict(width, Scope, Width),
    length(Branches, Count),
    length(Goals, Remaining),
    Wider is Width * Count,
    Budget = 500,
    (   Width > 1,
        Wider * (Remaining + 1) > Budget,
        abstracted(Branches, Branch)
    ->  Fewer = [Branch],
        put_dict(width, Scope, Budget, Inner)
    ;   Fewer = Branches,
        put_dict(width, Scope, Wider, Inner)
    ).

abstracted(Branches, Unknowns-Step) :-
    Branches = [Values-_|_],
    \+ ( member(Others-_, Branches), member(Value, Others), \+ scalar(Value) ),
    pairs_values(Branches, Steps),
    awaited(Steps, Awaited),
    Awaited \== [],
    any_of(Steps, Step),
    findall(Read, ( member(Others-_, Branches), member(value(_, _, Own, _), Others),
                    member(Read, Own) ), InValues),
    append(Awaited, InValues, AllReads),
    sort(AllReads, Reads),
    same_length(Values, Unknowns),
    maplist(new_unknown(Reads), Unknowns).

scalar(Value) :-
    nonvar(Value),
    \+ is_list(Value),
    \+ is_undetermined(Value).
