"""A small handbook, and a person's module for its first section."""

HANDBOOK = """# Handbook

## Parental leave

You can take paid parental leave if you:

- are the parent of a new child, and
- have worked here for at least 12 months.

Contractors cannot take paid parental leave.

## Bicycles

You can borrow a bicycle if you own a helmet.
"""

MODULE = """:- module(parental_leave, []).
:- use_module(library(nesy)).
:- source("leave.md").

% cites: "at least 12 months"
minimum_service_months(12).

% cites: "have worked here for at least 12 months"
:- dynamic_fact(months_of_service, integer, "For how many months have you worked here?").

% cites: "are the parent of a new child"
:- dynamic_fact(has_new_child, bool, "Are you the parent of a new child?").

% cites: "Contractors"
:- dynamic_fact(is_contractor, bool, "Are you a contractor?").

:- claim(can_take_parental_leave, grants, "You can take paid parental leave").
% cites: "You can take paid parental leave if you"
can_take_parental_leave :-
    has_new_child(true),
    months_of_service(Months), minimum_service_months(Least), Months >= Least.

:- claim(barred_from_parental_leave, excludes, "You can take paid parental leave").
% cites: "Contractors cannot take paid parental leave."
barred_from_parental_leave :- is_contractor(true).
"""

QUESTION = "Can I take paid parental leave?"
BICYCLE = "Can I borrow a bicycle?"
ELIGIBLE = {"has_new_child": True, "months_of_service": 14, "is_contractor": False}
