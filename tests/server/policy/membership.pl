:- module(membership, []).
:- use_module(library(nesy)).
:- source("club.md").

% cites: "you are 18 or older"
:- dynamic_fact(age, age, "How old are you?").

% cites: "can swim"
:- dynamic_fact(can_swim, bool, "Can you swim?").

:- claim(can_join, grants, "You can join the rowing club").
% cites: "You can join the rowing club if"
can_join :- age(Age), Age >= 18, can_swim(true).
