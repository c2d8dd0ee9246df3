:- module(bursary, []).
:- use_module(library(nesy)).
:- source("club.md").

% cites: "your income is at most $2,000 a month"
:- dynamic_fact(income, money(usd, month), "What is your income?").

% cites: "you have rowed"
:- dynamic_fact(rowed, duration(months), "How long have you rowed?").

% cites: "you applied before 1 March 2030"
:- dynamic_fact(applied, date, "When did you apply?").

% cites: "you row a single or a double"
:- dynamic_fact(boat, one_of([single, double, coxed_four]), "Which boat do you row?").

% cites: "you have at least 2 oars"
:- dynamic_fact(oars, integer, "How many oars do you have?").

% cites: "your town is Henley"
:- dynamic_fact(town, string, "Which is your town?").

% cites: "a child of yours is under 5"
:- dynamic_fact(children, people([age: age, pay: money(usd, week)]), "Who are your children?").

:- claim(can_get_bursary, grants, "You can get the bursary").
% cites: "You can get the bursary if"
can_get_bursary :-
    income(Income), Income =< 2000,
    rowed(Months), Months >= 12,
    applied(Day), Day @< date(2030, 3, 1),
    (boat(single) ; boat(double)),
    oars(Oars), Oars >= 2,
    town("Henley"),
    children(Children), any_person(Children, Child, (attribute(Child, age, Age), Age < 5)).
