:- module(nesy_comparisons,
          [ comparison/5,               % +Operator, +Left, +Right, +Scope, -Step
            matching//3,                % ?Term, ?Pattern, +Scope
            satisfies/3                 % +Operator, +Left, +Right
          ]).
:- use_module(library(apply), [exclude/3]).
:- use_module(nesy, []).
:- use_module(steps).
:- use_module(values).

/** <module> Comparisons, decided or left open

A comparison on dynamic facts is check(Status, Operator, Left, Right, Reads, Test, Cite). Each
side is side(Constants, Expression), where Constants is [] while the side is unknown. Test is
test(Subject, Operator, Constant) where an open check amounts to that, and otherwise `null`.
*/

%!  matching(?Term, ?Pattern, +Scope)// is semidet.
%
%   Unify, where a value that comes from the person yields a check in place of a failure.

matching(Term, Pattern, _) -->
    { var(Term) ; var(Pattern) },
    !,
    { unify_with_occurs_check(Term, Pattern) }.
matching([], [], _) -->
    !.
matching([Term|Terms], [Pattern|Patterns], Scope) -->
    !,
    matching(Term, Pattern, Scope),
    matching(Terms, Patterns, Scope).
matching(Term, Pattern, Scope) -->
    { \+ is_list(Term),
      \+ is_list(Pattern),
      comparison(=, Term, Pattern, Scope, Step)
    },
    (   { Step = all(true, []) }
    ->  []
    ;   [Step]
    ).

%!  comparison(+Operator, +Left, +Right, +Scope, -Step) is semidet.
%
%   A comparison of the text's own constants leaves no step: it succeeds or fails.

comparison(Operator, LeftTerm, RightTerm, Scope, Step) :-
    evaluated(LeftTerm, Scope, Left),
    evaluated(RightTerm, Scope, Right),
    Left = value(LeftState, _, LeftReads, _),
    Right = value(RightState, _, RightReads, _),
    (   memberchk(undetermined(Undetermined), [LeftState, RightState])
    ->  Step = Undetermined
    ;   LeftReads-RightReads == []-[]
    ->  verdict(Operator, LeftState, RightState, settled(true)),
        Step = all(true, [])
    ;   ( LeftReads == [] ; LeftReads == [today], RightReads = [_|_] )
    ->  mirrored(Operator, Mirrored),
        checked(Mirrored, Right, Left, Scope, Step)
    ;   checked(Operator, Left, Right, Scope, Step)
    ).

checked(Operator, Left, Right, Scope, Step) :-
    Left = value(LeftState, _, _, _),
    Right = value(RightState, _, _, _),
    verdict(Operator, LeftState, RightState, Verdict),
    (   Verdict == both_ends
    ->  checked(>=, Left, Right, Scope, Lower),
        checked(=<, Left, Right, Scope, Upper),
        all_of([Lower, Upper], Equal),
        (   Operator == (=)
        ->  Step = Equal
        ;   negation(Equal, Step)
        )
    ;   status_and_test(Verdict, Status, Test),
        side(Left, Status, LeftSide),
        side(Right, Status, RightSide),
        origins([Left, Right], AllReads, Offsets),
        exclude(==(today), AllReads, Reads),
        cite(Offsets, Reads, Scope, Cite),
        Step = check(Status, Operator, LeftSide, RightSide, Reads, Test, Cite)
    ).

status_and_test(settled(Status), Status, null).
status_and_test(open(Test), null, Test).

side(value(State, Expression, _, _), Status, side(Constants, Expression)) :-
    (   State = known(Constant)
    ->  Constants = [Constant]
    ;   Status \== null,
        State = open(subject(_, range(Least, _)), Scale, Shift)
    ->  SoFar is Scale * Least + Shift,
        Constants = [SoFar]
    ;   Constants = []
    ).

cite([], [], Scope, Cite) :-
    !,
    clause_cite(Scope, Cite).
cite([], [read(Module, _, _, Offset)|_], _, cite(Module, [Offset])) :-
    !.
cite(Offsets, _, Scope, cite(Module, Offsets)) :-
    get_dict(module, Scope, Module).

%!  verdict(+Operator, +LeftState, +RightState, ?Verdict) is semidet.
%
%   Verdict is settled(Status), open(Test), or `both_ends` for an equality that holds over a
%   stretch of dates.

verdict(Operator, known(Left), known(Right), settled(Status)) :-
    !,
    (   satisfies(Operator, Left, Right)
    ->  Status = true
    ;   Status = false
    ).
verdict(Operator, known(Constant), Open, Verdict) :-
    !,
    mirrored(Operator, Mirrored),
    verdict(Mirrored, Open, known(Constant), Verdict).
verdict(Operator, open(Subject, 1, 0), known(Constant), Verdict) :-
    !,
    tested(Subject, Operator, Constant, Verdict).
verdict(Operator, open(Subject, Scale, Shift), known(Number), Verdict) :-
    rational(Number),
    !,
    Constant is (Number - Shift) rdiv Scale,
    (   Scale > 0
    ->  Solved = Operator
    ;   mirrored(Operator, Solved)
    ),
    tested(Subject, Solved, Constant, Verdict).
verdict(Operator, open(Subject, A, B), open(Subject, C, D), Verdict) :-
    !,
    Scale is A - C,
    (   Scale =:= 0
    ->  verdict(Operator, known(B), known(D), Verdict)
    ;   verdict(Operator, open(Subject, Scale, B), known(D), Verdict)
    ).
verdict(_, _, _, open(null)).

tested(subject(_, range(Least, Most)), Operator, Constant, Verdict) :-
    rational(Constant),
    same_throughout(Operator, Constant, Least, Most),
    !,
    verdict(Operator, known(Least), known(Constant), Verdict).
tested(subject(_, Nature), Operator, Constant, Verdict) :-
    calendar_test(Nature, Operator, Constant, Verdict),
    !.
tested(subject(Expression, _), Operator, Constant, open(test(Expression, Operator, Constant))).

same_throughout(_, Constant, Least, Most) :-
    ( Constant < Least ; Most \== inf, Constant > Most ).
same_throughout(Operator, Least, Least, _) :-
    memberchk(Operator, [>=, <]).
same_throughout(Operator, Most, _, Most) :-
    memberchk(Operator, [=<, >]).

% "18 years since an unknown date" is a test on that date, so it is related to the others on it.
calendar_test(Nature, Operator, Constant, Verdict) :-
    memberchk(Nature, [since(_, _, _), until(_, _, _), shifted(_, _, _)]),
    (   memberchk(Operator, [=, \=])
    ->  Verdict = both_ends
    ;   date_test(Nature, Operator, Constant, Subject, DateOperator, Date),
        nesy:is_date(Date),
        tested(Subject, DateOperator, Date, Verdict)
    ).

date_test(since(From, To, Unit), Operator, Number, From, DateOperator, Date) :-
    threshold(Operator, Number, Reached, Count),
    nesy:latest_start(To, Count, Unit, Date),
    memberchk(Reached-DateOperator, [(>=)-(=<), (<)-(>)]).
date_test(until(From, To, Unit), Operator, Number, To, Reached, Date) :-
    threshold(Operator, Number, Reached, Count),
    nesy:date_plus(From, Count, Unit, Date).
date_test(shifted(Start, Count, Unit), Operator, Limit, Start, DateOperator, Date) :-
    nesy:is_date(Limit),
    memberchk(Operator-Days-DateOperator, [(=<)-0-(=<), (>)-0-(>), (<)-(-1)-(=<), (>=)-(-1)-(>)]),
    nesy:date_plus(Limit, Days, days, Last),
    nesy:latest_start(Last, Count, Unit, Date).

% A test on a whole number, as `>= Count` or `< Count`.
threshold(>=, Number, >=, Count) :- rational(Number), Count is ceiling(Number).
threshold(>, Number, >=, Count) :- rational(Number), Count is floor(Number) + 1.
threshold(<, Number, <, Count) :- rational(Number), Count is ceiling(Number).
threshold(=<, Number, <, Count) :- rational(Number), Count is floor(Number) + 1.

%!  satisfies(+Operator, +Left, +Right) is semidet.
%
%   The standard order of terms is that of exact numbers, and that of dates.

satisfies(=, Left, Right) :- Left == Right.
satisfies(\=, Left, Right) :- Left \== Right.
satisfies(<, Left, Right) :- Left @< Right.
satisfies(=<, Left, Right) :- Left @=< Right.
satisfies(>, Left, Right) :- Left @> Right.
satisfies(>=, Left, Right) :- Left @>= Right.

mirrored(=, =).
mirrored(\=, \=).
mirrored(<, >).
mirrored(=<, >=).
mirrored(>, <).
mirrored(>=, =<).
