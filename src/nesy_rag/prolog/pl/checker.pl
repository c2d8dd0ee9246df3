:- module(nesy_checker,
          [ check/2,                    % +Text, -Report
            check_header/2              % +Text, -Report
          ]).
:- use_module(library(apply), [convlist/3, include/3, maplist/3]).
:- use_module(library(lists), [member/2]).
:- use_module(library(pairs), [group_pairs_by_key/2]).
:- use_module(constancy).
:- use_module(declarations).
:- use_module(diagnostics).
:- use_module(interpreter).
:- use_module(language).
:- use_module(program).
:- use_module(reader).
:- use_module(steps, [spoken/2]).
:- use_module(typing).

/** <module> Judge a module without running any of it as Prolog

Every error is reported, not only the first. What needs the document (quotes and numbers) or the
list of reserved names is judged by the caller, from the report.
*/

%!  check(+Text, -Report) is det.
%
%   Report is [Diagnostics, Header, Outline, Declarations, Clauses, Uses]. Each clause is
%   [Name, Arity, Offset, Constants], with its numbers and dates. Each use is
%   [Module, Claim, Offset].

check(Text, [Diagnostics, Header, Outline, Declarations, Summaries, Uses]) :-
    read_items(Text, Items),
    outline(Items, Outline),
    collecting(judge(Text, Items, Header, Declared, Clauses), Diagnostics),
    include(is_sound, Declared, Declarations),
    convlist(summary, Items, Summaries),
    findall([Module, Claim, Offset], called(Clauses, foreign(Module, Claim, Offset-_)), Uses).

is_sound(_-Declaration) :-
    Declaration \= module(_, _),
    \+ ( Declaration = claim(_, Role, _), \+ atom(Role) ).

%!  check_header(+Text, -Report) is det.
%
%   Report is [Diagnostics, Header].

check_header(Text, [Diagnostics, Header]) :-
    read_items(Text, Items),
    collecting(( header(Items, Header), ( refused -> syntax_errors(Items) ; true ) ), Diagnostics).

judge(Text, Items, Header, Declarations, Clauses) :-
    syntax_errors(Items),
    header(Items, Header),
    declarations(Items, Declarations),
    convlist(parsed_clause, Items, Clauses),
    maplist(keyed, Clauses, Keyed),
    keysort(Keyed, Sorted),
    group_pairs_by_key(Sorted, Predicates),
    findall(Name-Type, member(_-dynamic_fact(Name, Type, _), Declarations), Facts),
    findall(Lost, ( member(unreadable(From-To, _, _), Items), Length is To - From,
                    sub_string(Text, From, Length, _, Lost) ), Unread),
    Known = known(Predicates, Facts, Unread),
    forall(called(Clauses, own(Goal, Span)), check_call(Goal, Span, Known)),
    forall(called(Clauses, foreign(Module, Claim, Span)),
           check_own_claim(Module, Claim, Span, Declarations)),
    forall(member(Offset-Declaration, Declarations), check_target(Declaration, Offset, Known)),
    forall(member(Item, Items), lone_variables(Item)),
    check_types(Predicates, Facts),
    (   refused
    ->  true
    ;   unused(Clauses, Predicates, Declarations),
        constant_claims(Header, Items, Declarations, Facts)
    ).

keyed(Clause, Name/Arity-Clause) :-
    arg(1, Clause, Head),
    functor(Head, Name, Arity).

called(Clauses, Goal) :-
    member(clause(_, Body, _, _), Clauses),
    body_goal(Body, Goal).

syntax_errors(Items) :-
    forall(member(unreadable(_, Offset, Cause), Items),
           ( spoken(Cause, Spoken),
             (   syntax_advice(Cause, Advice)
             ->  true
             ;   Advice = ""
             ),
             refuse(Offset, "syntax error: ~w~w", [Spoken, Advice]) )).

syntax_advice(operator_expected, "; is a comma or full stop missing, or is <= in place of =<?").
syntax_advice(end_of_file, "; the last clause needs a full stop").


                 /*******************************
                 *            ERRORS            *
                 *******************************/

check_call(Goal, Span, Known) :-
    functor(Goal, Name, Arity),
    (   defined(Name/Arity, Known)
    ->  ignore(plain_arguments(Goal, Span))
    ;   Known = known(_, Facts, _),
        memberchk(Name-_, Facts)
    ->  refuse(Span, "~w is a dynamic fact and takes one argument, its value", [Name])
    ;   ( current_predicate(system:Name/Arity) ; '$in_library'(Name, Arity, _) )
    ->  refuse(Span, "~q is not allowed in a module, and this module does not define it",
               [Name/Arity])
    ;   defined(Name/Other, Known),
        integer(Other)
    ->  refuse(Span, "~q is undefined, but there is ~q", [Name/Arity, Name/Other])
    ;   refuse(Span, "~q is undefined; give it a clause, or declare it with dynamic_fact/3",
               [Name/Arity])
    ).

check_own_claim(Module, Claim, Span, Declarations) :-
    (   memberchk(_-module(Module, _), Declarations),
        \+ memberchk(_-claim(Claim, _, _), Declarations)
    ->  refuse(Span, "this module has no such claim", [])
    ;   true
    ).

% A name in a stretch that could not be read may well be defined there.
defined(Name/Arity, known(Predicates, Facts, Unread)) :-
    (   memberchk(Name/Arity-_, Predicates)
    ;   memberchk(Name-_, Facts),
        Arity = 1
    ;   member(Lost, Unread),
        sub_string(Lost, _, _, _, Name)
    ),
    !.

check_target(claim(Name, _, _), Offset, Known) :-
    \+ defined(Name/0, Known),
    !,
    refuse(Offset, "the claim ~w needs a clause with no arguments", [Name]).
check_target(dynamic_fact(Name, _, _), _, known(Predicates, _, _)) :-
    memberchk(Name/1-[clause(_, _, Span, _)|_], Predicates),
    !,
    refuse(Span, "~w is a dynamic fact: its value comes from the person, not from a clause",
           [Name]).
check_target(open_list(Name), Offset, known(Predicates, _, Unread)) :-
    \+ defined(Name/_, known(Predicates, [], Unread)),
    !,
    refuse(Offset, "open_list names ~w, which has no clauses", [Name]).
check_target(verbatim(Name), Offset, known(_, Facts, Unread)) :-
    \+ defined(Name/1, known([], Facts, Unread)),
    !,
    refuse(Offset, "verbatim names ~w, which is not a dynamic fact", [Name]).
check_target(_, _, _).

lone_variables(item(Term, Layout, Names, _)) :-
    Names \== [],
    !,
    span(Layout, Offset-_),
    term_singletons(Term, Lone),
    forall(( member(Variable, Lone), member(Name=Named, Names), Named == Variable,
             \+ sub_atom(Name, 0, _, _, '_') ),
           (   memberchk(Name, ['True', 'False', 'Yes', 'No'])
           ->  refuse(Offset, "~w is a variable and matches anything; write true or false", [Name])
           ;   warn(Offset, "the variable ~w is used only once, so it tests nothing", [Name])
           )).
lone_variables(_).


                 /*******************************
                 *           WARNINGS           *
                 *******************************/

unused(Clauses, Predicates, Declarations) :-
    findall(Name/Arity, ( called(Clauses, own(Goal, _)), functor(Goal, Name, Arity) ), Calls),
    forall(( member(Offset-dynamic_fact(Name, _, _), Declarations), \+ memberchk(Name/1, Calls) ),
           warn(Offset, "the dynamic fact ~w is unused", [Name])),
    forall(( member(Name/Arity-[clause(_, _, Offset-_, _)|_], Predicates),
             \+ memberchk(Name/Arity, Calls),
             \+ ( Arity == 0, memberchk(_-claim(Name, _, _), Declarations) ) ),
           warn(Offset, "~q is unused", [Name/Arity])).

constant_claims(header(Name, _, _), Items, Declarations, Facts) :-
    atom_string(Module, Name),
    store(checking, Items),
    forall(( member(Offset-claim(Claim, _, _), Declarations),
             catch(call_with_inference_limit(prove_alone(Module, checking, Claim, Step), 200000, _),
                   fault(_, _), fail),
             nonvar(Step),
             constant_truth(Step, Facts, Truth),
             constancy_warning(Claim, Truth, Format) ),
           warn(Offset, Format, [Claim])),
    unload(checking, _).

constancy_warning(Claim, true, "the claim ~w always holds, as it has no conditions") :-
    definition(checking, Claim, 0, stated(_, [clause(_, true, _)])),
    !.
constancy_warning(_, true, "the claim ~w always holds, whatever the facts are").
constancy_warning(_, false, "the claim ~w never holds, whatever the facts are").

summary(item(Term, Layout, _, _), [Label, Arity, Offset, Constants]) :-
    nonvar(Term),
    Term \= (:- _),
    (   Term = (Head :- _)
    ->  true
    ;   Head = Term
    ),
    callable(Head),
    functor(Head, Name, Arity, _),
    atom_string(Name, Label),
    span(Layout, Offset-_),
    findall(Constant, constant(Term, Constant), Constants).

constant(Term, Constant) :-
    (   number(Term)
    ->  catch(nesy:exact(Term, Constant), error(_, _), fail)
    ;   compound(Term)
    ->  (   nesy:is_date(Term)
        ->  Constant = Term
        ;   arg(_, Term, Argument),
            \+ converts_units(Term, Argument),
            constant(Argument, Constant)
        )
    ).

converts_units(Term, Factor) :-
    functor(Term, Operator, 2),
    memberchk(Operator, [*, /]),
    integer(Factor),
    memberchk(Factor, [7, 12, 24, 52, 60, 100, 365]).
