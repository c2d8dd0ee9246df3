:- module(nesy,
          [ source/1,                   % :Document
            dynamic_fact/3,             % :Name, +Type, +Question
            claim/3,                    % +Name, +Role, +Outcome
            open_list/1,                % +Name
            verbatim/1,                 % +Name
            today/1,                    % ?Date
            elapsed/4,                  % +From, +To, +Unit, ?Count
            date_plus/4,                % +Date, +Count, +Unit, ?Later
            any_person/3,               % +People, -Person, :Goal
            every_person/3,             % +People, -Person, :Goal
            count_people/4,             % +People, -Person, :Goal, ?Count
            attribute/3                 % +Person, +Name, ?Value
          ]).
:- use_module(library(lists), [member/2]).

/** <module> The vocabulary of a NeSy-RAG module

With this file on the library path, a module runs in any SWI-Prolog:

    ?- use_module(parental_leave).
    ?- nesy:set_fact(parental_leave:months_of_service, 14),
       nesy:set_fact(parental_leave:has_new_child, true),
       nesy:set_today(date(2026, 3, 1)).
    ?- parental_leave:can_take_parental_leave.
    true.

A module's clauses are rewritten as they load, so that decimals and division are exact and a
rule that depends on itself ends. Reading a fact that was not set is an error, never a failure.
*/

:- meta_predicate
    source(:),
    dynamic_fact(:, +, +),
    any_person(+, -, 0),
    every_person(+, -, 0),
    count_people(+, -, 0, ?).

:- dynamic policy_module/1, fixed_today/1.


                 /*******************************
                 *         DECLARATIONS         *
                 *******************************/

%!  source(:Document) is det.
%
%   The rest of this file states the rules of Document.

source(Module:_) :-
    assertz(policy_module(Module)),
    style_check(-discontiguous),
    prolog_load_context(stream, Stream),
    set_stream(Stream, encoding(utf8)).

%!  dynamic_fact(:Name, +Type, +Question) is det.
%
%   Name/1 holds the person's answer to Question.

dynamic_fact(Module:Name, _, _) :-
    functor(Head, Name, 1),
    dynamic(Module:Name/1),
    assertz(Module:(Head :- nesy:unset(Module:Head))).

unset(Module:Head) :-
    functor(Head, Name, 1),
    functor(Answer, Name, 1),
    \+ clause(Module:Answer, true),
    throw(error(existence_error(dynamic_fact, Module:Name), _)).

%!  claim(+Name, +Role, +Outcome) is det.
%!  open_list(+Name) is det.
%!  verbatim(+Name) is det.
%
%   These say how a rule is found and explained. They do not change whether it holds.

claim(_, _, _).
open_list(_).
verbatim(_).


                 /*******************************
                 *           THE CASE           *
                 *******************************/

%!  set_fact(+Fact, +Value) is det.
%
%   Give Fact, which is Module:Name, its one value.

set_fact(Module:Name, Value) :-
    functor(Old, Name, 1),
    forall(retract(Module:Old), true),
    exact(Value, Exact),
    New =.. [Name, Exact],
    assertz(Module:New).

%!  set_today(+Date) is det.

set_today(Date) :-
    retractall(fixed_today(_)),
    assertz(fixed_today(Date)).

%!  today(?Date) is semidet.
%
%   Date is the one given to set_today/1, or else the clock's.

today(Date) :-
    fixed_today(Fixed),
    !,
    Date = Fixed.
today(date(Year, Month, Day)) :-
    get_time(Now),
    stamp_date_time(Now, date(Year, Month, Day, _, _, _, _, _, _), local).


                 /*******************************
                 *             DATES            *
                 *******************************/

%!  elapsed(+From, +To, +Unit, ?Count) is semidet.
%
%   Count whole days, weeks, months or years have passed between two dates. A month that began
%   on a day which the last month lacks is complete on the first of the next.

elapsed(From, To, Unit, Count) :-
    unit(Unit, Base, Size),
    difference(Base, From, To, Difference),
    Count is Difference div Size.

unit(days, days, 1).
unit(weeks, days, 7).
unit(months, months, 1).
unit(years, months, 12).

difference(days, From, To, Days) :-
    day_number(From, First),
    day_number(To, Last),
    Days is Last - First.
difference(months, date(Y0, M0, D0), date(Y, M, D), Months) :-
    Months is (Y - Y0) * 12 + M - M0 + min(0, sign(D - D0)).

%!  date_plus(+Date, +Count, +Unit, ?Later) is semidet.
%
%   Later is the first day on which Count units have elapsed since Date.

date_plus(Date, Count, Unit, Later) :-
    shifted(Date, Count, Unit, date(Year, Month, Day)),
    month_length(Year, Month, Length),
    (   Day =< Length
    ->  Later = date(Year, Month, Day)
    ;   shifted(date(Year, Month, 1), 1, months, Later)
    ).

%!  latest_start(+Date, +Count, +Unit, -Start) is det.
%
%   Start is the last day since which Count units have elapsed by Date.

latest_start(Date, Count, Unit, date(Year, Month, Day)) :-
    Back is -Count,
    shifted(Date, Back, Unit, date(Year, Month, Unclipped)),
    month_length(Year, Month, Length),
    Day is min(Unclipped, Length).

shifted(Date, Count, Unit, Shifted) :-
    unit(Unit, Base, Size),
    Amount is Count * Size,
    shift_by(Base, Date, Amount, Shifted).

shift_by(months, date(Y0, M0, Day), Months, date(Year, Month, Day)) :-
    Index is Y0 * 12 + M0 - 1 + Months,
    Year is Index div 12,
    Month is Index mod 12 + 1.
shift_by(days, Date, Days, date(Year, Month, Day)) :-
    day_number(Date, Start),
    Number is Start + Days,
    Estimate is Number * 4800 div 146097 + 3,
    between(0, 2, Back),
    shift_by(months, date(0, 1, 1), Estimate - Back, date(Year, Month, 1)),
    day_number(date(Year, Month, 1), First),
    First =< Number,
    !,
    Day is Number - First + 1.

% Days since 1 March of year 0: a year that starts in March has its leap day last.
day_number(date(Year, Month, Day), Number) :-
    Y is Year + (Month - 3) div 12,
    M is (Month - 3) mod 12,
    Number is 365 * Y + Y div 4 - Y div 100 + Y div 400 + (153 * M + 2) div 5 + Day - 1.

month_length(Year, Month, Length) :-
    Next is Month + 1,
    difference(days, date(Year, Month, 1), date(Year, Next, 1), Length).

%!  is_date(@Term) is semidet.

is_date(date(Year, Month, Day)) :-
    integer(Year), between(1, 9999, Year),
    integer(Month), between(1, 12, Month),
    month_length(Year, Month, Length),
    integer(Day), between(1, Length, Day).


                 /*******************************
                 *            PEOPLE            *
                 *******************************/

%!  any_person(+People, -Person, :Goal) is semidet.
%!  every_person(+People, -Person, :Goal) is semidet.
%!  count_people(+People, -Person, :Goal, ?Count) is semidet.
%
%   People is a list such as [[age:7], [age:3]]. One that ends in the atom `more` is unfinished,
%   and reading past its last member is an error. Goal binds nothing outside itself.

any_person(People, Person, Goal) :-
    \+ \+ ( person(People, Person), Goal ).

every_person(People, Person, Goal) :-
    forall(person(People, Person), Goal).

count_people(People, Person, Goal, Count) :-
    findall(Person, ( person(People, Person), once(Goal) ), Matching),
    length(Matching, Count).

person(People, Person) :-
    member(Person, People),
    (   Person == more
    ->  throw(error(existence_error(rest_of_list, People), _))
    ;   true
    ).

%!  attribute(+Person, +Name, ?Value) is semidet.

attribute(Person, Name, Value) :-
    (   memberchk(Name:Known, Person)
    ->  Value = Known
    ;   throw(error(existence_error(attribute, Name), _))
    ).


                 /*******************************
                 *           REWRITING          *
                 *******************************/

%!  exact(+Term, -Exact) is det.
%
%   Exact is Term with each decimal as the rational that was written, with exact division, and
%   with between/3 as a test on any number.

exact(Term, Exact) :-
    (   float(Term)
    ->  decimal(Term, Exact)
    ;   compound(Term),
        Term = between(Low, High, Number)
    ->  exact((Number >= Low, Number =< High), Exact)
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        exact_each(Arguments, Exacts),
        (   Name == (/)
        ->  compound_name_arguments(Exact, rdiv, Exacts)
        ;   compound_name_arguments(Exact, Name, Exacts)
        )
    ;   Exact = Term
    ).

exact_each([], []).
exact_each([Term|Terms], [Exact|Exacts]) :-
    exact(Term, Exact),
    exact_each(Terms, Exacts).

decimal(Float, Rational) :-
    between(0, 340, Places),
    Rational is round(rational(Float) * 10^Places) rdiv 10^Places,
    float(Rational) =:= Float,
    !.

%!  enter(+Goal, -Ancestors) is semidet.
%!  leave(+Ancestors) is det.
%
%   These stand around the body of each rule. A goal fails where it is needed to prove itself.

enter(Goal, Ancestors) :-
    (   nb_current(nesy_ancestors, Ancestors)
    ->  \+ ( member(Ancestor, Ancestors), Ancestor =@= Goal )
    ;   Ancestors = []
    ),
    copy_term(Goal, Snapshot),
    b_setval(nesy_ancestors, [Snapshot|Ancestors]).

leave(Ancestors) :-
    b_setval(nesy_ancestors, Ancestors).

rewritten(Clause, Rewritten) :-
    prolog_load_context(module, Module),
    policy_module(Module),
    Clause \= (:- _),
    Clause \== end_of_file,
    exact(Clause, Exact),
    (   Exact = (Head :- Body)
    ->  Rewritten = (Head :- nesy:enter(Module:Head, Outer), Body, nesy:leave(Outer))
    ;   Rewritten = Exact
    ).

:- multifile user:term_expansion/2.

user:term_expansion(Clause, Rewritten) :-
    rewritten(Clause, Rewritten).
