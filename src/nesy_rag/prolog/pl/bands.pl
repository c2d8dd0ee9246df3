:- module(nesy_bands,
          [ with_bands/3,               % +Body, +Tables, -Marked
            band_step/5                 % +Row, +Pick, :Solve, +Scope, -Step
          ]).
:- use_module(library(apply), [maplist/3]).
:- use_module(library(lists), [append/2, append/3, member/2]).
:- use_module(branches).
:- use_module(steps).
:- use_module(values).

/** <module> Tables whose rows are picked by a lower and an upper bound

`band(Low, High, Limit), Age >= Low, Age =< High` is a lookup with Age for its key. Like any
lookup, it decides nothing where no row applies.
*/

:- meta_predicate band_step(+, +, 4, +, -).

%!  with_bands(+Body, +Tables, -Marked) is det.
%
%   Marked has '$band'(Row, Pick) for each such lookup in one of Tables, which has Name/Arity.

with_bands(Body, [], Body) :- !.
with_bands((First, Second), Tables, Marked) :-
    !,
    conjuncts((First, Second), Goals, []),
    maplist(inner(Tables), Goals, Inner),
    gathered(Inner, Tables, Gathered),
    conjoined(Gathered, Marked).
with_bands(Goal, Tables, Marked) :-
    Goal =.. [Connective|Parts],
    memberchk(Connective, [;, ->, \+]),
    !,
    maplist(inner(Tables), Parts, Inner),
    Marked =.. [Connective|Inner].
with_bands(Goal, _, Goal).

inner(Tables, Goal, Marked) :-
    with_bands(Goal, Tables, Marked).

% The row waits for its last bound, since the key may be read between the two.
gathered([], _, []).
gathered([Row|Goals], Tables, Gathered) :-
    functor(Row, Name, Arity),
    memberchk(Name/Arity, Tables),
    append(Before, [One|Rest], Goals),
    bound(One, Row, Key, Side),
    append(Between, [Other|After], Rest),
    bound(Other, Row, Same, OtherSide),
    Key == Same,
    Side \== OtherSide,
    append(Before, Between, Passed),
    \+ ( member(Goal, Passed), shares_a_variable(Goal, Row) ),
    !,
    append([Passed, ['$band'(Row, (One, Other))], After], Moved),
    gathered(Moved, Tables, Gathered).
gathered([Goal|Goals], Tables, [Goal|Gathered]) :-
    gathered(Goals, Tables, Gathered).

bound(Test, Row, Key, Side) :-
    Test =.. [Operator, Left, Right],
    (   memberchk(Operator, [<, =<, @<, @=<])
    ->  Less-More = Left-Right
    ;   memberchk(Operator, [>, >=, @>, @>=]),
        Less-More = Right-Left
    ),
    member(Side-Cell-Key, [low-Less-More, high-More-Less]),
    var(Cell),
    shares_a_variable(Cell, Row),
    \+ shares_a_variable(Key, Row).

shares_a_variable(Goal, Other) :-
    with_later_variables([Goal], Other, [_-[_|_]]).

conjoined([Goal], Goal) :- !.
conjoined([Goal|Goals], (Goal, Rest)) :-
    conjoined(Goals, Rest).

%!  band_step(+Row, +Pick, :Solve, +Scope, -Step) is nondet.
%
%   Where Row asks for nothing but its bounds, it is a test of membership and may fail.

band_step(Row, Pick, Solve, Scope, Step) :-
    term_variables(Row, Outputs),
    (   call(Solve, (Row, Pick), Outputs, Scope, Step)
    ;   Outputs = [_, _, _|_],
        call(Solve, \+ (Row, Pick), [], Scope, NoRow),
        \+ status(NoRow, false),
        undetermined_call("the text gives no ~w for this case", Row, Scope, Undetermined),
        all_of([NoRow, Undetermined], Step)
    ).
