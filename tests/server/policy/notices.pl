:- module(notices, []).
:- use_module(library(nesy)).
:- source("club.md").

% cites: "it says <img src=x onerror=\"document.title='ran'\"> **in full** and is signed"
:- dynamic_fact(says_it, bool, "Does it say <script>document.title='ran'</script>?").

:- claim(can_post, grants, "You can post a <b>notice</b>").
% cites: "You can post a notice if"
can_post :- says_it(true).
