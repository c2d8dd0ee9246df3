% Run with the folder of nesy.pl on the library path.
:- use_module(library(plunit)).
:- use_module(library(nesy)).
:- use_module(library(branches)).
:- use_module(library(steps)).
:- use_module(library(values)).

:- begin_tests(calendar).

test(days_agree_with_the_system_calendar, forall(between(0, 1500, Step))) :-
    Days is Step * 97 - 70000,
    Stamp is Days * 86400,
    stamp_date_time(Stamp, date(Y, M, D, _, _, _, _, _, _), 'UTC'),
    date_plus(date(1970, 1, 1), Days, days, date(Y, M, D)),
    elapsed(date(1970, 1, 1), date(Y, M, D), days, Days).

test(a_missing_day_becomes_the_first_of_the_next_month, Later == date(2026, 3, 1)) :-
    date_plus(date(2026, 1, 31), 1, months, Later).

test(date_plus_is_the_first_day_on_which_the_time_has_elapsed,
     forall(( between(0, 800, Days), member(Unit, [weeks, months, years]) ))) :-
    date_plus(date(2023, 1, 1), Days, days, Start),
    date_plus(Start, 1, Unit, End),
    date_plus(End, -1, days, Eve),
    elapsed(Start, End, Unit, 1),
    elapsed(Start, Eve, Unit, 0).

:- end_tests(calendar).

:- begin_tests(library).

test(a_decimal_is_the_rational_that_was_written, Exact == [352601r100, 1r10, -5r2, 7]) :-
    nesy:exact([3526.01, 0.1, -2.5, 7.0], Exact).

test(an_unfinished_list_can_say_yes) :-
    any_person([[age:3], more], Person, attribute(Person, age, 3)).

test(an_unfinished_list_never_says_no, error(existence_error(rest_of_list, _))) :-
    any_person([[age:7], more], Person, attribute(Person, age, 3)).

:- end_tests(library).

:- begin_tests(proofs).

test(one_false_step_settles_a_conjunction, Status == false) :-
    all_of([leaf(null), leaf(false), leaf(true)], Step),
    status(Step, Status).

test(equal_values_are_one_branch_and_failures_make_none,
     Branches == [[2]-any(null, [a(null), c(null), d(false)]), [1]-b(null)]) :-
    merged([[2]-a(null), [1]-b(null), [2]-c(null), [3]-d(false)], Branches).

test(arithmetic_on_one_unknown_stays_linear, Scale-Shift == 1r2-(-3)) :-
    unknown_value(x, float, [], X),
    evaluated((X - 6) rdiv 2, scope{}, value(open(_, Scale, Shift), _, _, _)).

:- end_tests(proofs).
