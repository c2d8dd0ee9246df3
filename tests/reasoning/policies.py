"""The policies that the tests of deciding and explaining share."""

from functools import cache

from reasoning.rules import Rules


@cache
def leave(months=12, name="m"):
    return Rules(
        f"""
% cites: "at least {months} months"
minimum_service_months({months}).
% cites: "are the parent of a new child"
:- dynamic_fact(has_new_child, bool, "Are you the parent of a new child?").
% cites: "have worked here for"
:- dynamic_fact(months_of_service, integer(0), "For how many months have you worked here?").
% cites: "Contractors"
:- dynamic_fact(is_contractor, bool, "Are you a contractor?").
:- claim(can_take_leave, grants, "You can take parental leave").
% cites: "You can take parental leave if you"
can_take_leave :-
    has_new_child(true), months_of_service(Months), minimum_service_months(Least), Months >= Least.
:- claim(barred, excludes, "You can take parental leave").
% cites: "Contractors **cannot** take parental leave."
barred :- is_contractor(true).
""",
        f"{name}:can_take_leave, \\+ {name}:barred",
        name,
    )


@cache
def travel():
    return Rules("""
% cites: "flights under 6 hours"
:- dynamic_fact(flight_length, duration(hours), "How long is the flight?").
% cites: "a doctor requires it"
:- dynamic_fact(doctor_requires_it, bool, "Does a doctor require it?").
:- claim(goal, grants, "You may travel business class").
% cites: "Staff may travel business class."
goal :- \\+ short_flight.
% cites: "This does not apply to flights under 6 hours"
short_flight :- flight_length(Hours), Hours < 6, \\+ medical_need.
% cites: "unless a doctor requires it"
medical_need :- doctor_requires_it(true).
""")


@cache
def food():
    return Rules("""
% cites: "Household size"
:- dynamic_fact(household_size, integer(1), "How many people are in your household?").
% cites: "Monthly income"
:- dynamic_fact(income, money(usd, month), "What is your household's income?").
% cites: "1 | $2,600"
income_limit(1, 2600).
% cites: "2 | $3,526"
income_limit(2, 3526).
% cites: "3 | $4,440"
income_limit(3, 4440).
% cites: "live in the city"
:- dynamic_fact(lives_in_city, bool, "Do you live in the city?").
:- claim(goal, grants, "You can get food support").
% cites: "You can get food support if"
goal :- lives_in_city(true), household_size(Size), income_limit(Size, Limit),
    income(Income), Income =< Limit.
""")


@cache
def youth():
    return Rules("""
% cites: "aged 16 to 24"
:- dynamic_fact(age, age, "How old are you?").
% cites: "a student or an apprentice"
:- dynamic_fact(status, one_of([student, apprentice, in_work]), "What do you do?").
:- claim(goal, grants, "You are eligible for the youth fare").
% cites: "The youth fare is for anyone"
goal :- age(Age), Age >= 16, Age =< 24, status(Status), member(Status, [student, apprentice]).
""")


@cache
def vote():
    return Rules("""
% cites: "18 or over"
:- dynamic_fact(birth_date, date, "When were you born?").
:- claim(goal, grants, "You can vote").
% cites: "You can vote if you are"
goal :- birth_date(Born), today(Today), elapsed(Born, Today, years, Age), Age >= 18.
""")


@cache
def rent(share=3):
    return Rules(f"""
% cites: "your rent"
:- dynamic_fact(rent, money(usd, month), "What is your rent?").
% cites: "your income"
:- dynamic_fact(income, money(usd, month), "What is your income?").
:- claim(goal, grants, "You can get rent relief").
% cites: "You can get rent relief if it takes over one part in {share}"
goal :- rent(Rent), income(Income), Rent > Income / {share}.
""")


@cache
def childcare():
    return Rules("""
% cites: "a child in your household is under 5"
:- dynamic_fact(household, people([age: age]), "Who lives with you?").
:- claim(goal, grants, "You can get childcare").
% cites: "You can get childcare if"
goal :- household(People), any_person(People, P, (attribute(P, age, Age), Age < 5)).
""")
