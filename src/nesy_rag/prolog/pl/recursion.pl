:- module(nesy_recursion,
          [ entered/3,                  % +Call, +Scope, -Inner
            recursion/3                 % +Call, +Scope, -Step
          ]).
:- use_module(library(apply), [include/3, maplist/2]).
:- use_module(library(lists), [member/2]).
:- use_module(comparisons).
:- use_module(values).

/** <module> Make rules that call themselves end

A call that is needed to prove itself fails. If a negation lies between the two, or it asks for a
value, failing could be wrong, so it is undetermined. Once a rule has failed, its recursive calls
are not followed: the test that failed may be the one that ends them.
*/

%!  entered(+Call, +Scope, -Inner) is det.
%
%   Inner is the scope of the clauses of Call, which is Module:Goal.

entered(Call, Scope, Inner) :-
    get_dict(ancestors, Scope, Ancestors),
    get_dict(negations, Scope, Negations),
    (   length(Ancestors, 100)
    ->  throw(fault("rules call each other more than 100 deep", []))
    ;   true
    ),
    plain(Call, Plain),
    copy_term(Plain, Snapshot),
    put_dict(ancestors, Scope, [called(Plain, Snapshot, Negations)|Ancestors], Inner).

%!  recursion(+Call, +Scope, -Step) is semidet.
%
%   Call is to a predicate that is already running, and must not be followed.

recursion(Module:Goal, Scope, Step) :-
    get_dict(ancestors, Scope, Ancestors),
    functor(Goal, Name, Arity),
    functor(General, Name, Arity),
    \+ \+ memberchk(called(Module:General, _, _), Ancestors),
    plain(Module:Goal, Plain),
    (   member(called(Ancestor, Snapshot, Negations), Ancestors),
        Snapshot =@= Plain
    ->  (   Ancestor == Plain,
            \+ ( compound(Goal), arg(_, Goal, Value), is_undetermined(Value) ),
            get_dict(negations, Scope, Negations)
        ->  Step = any(false, [])
        ;   undetermined_call("the rule on \"~w\" depends on its own outcome", Goal, Scope, Step)
        )
    ;   get_dict(failed, Scope, true)
    ->  Step = any(false, [])
    ;   counts_down_an_unknown(Goal, Scope, Step)
    ).

% There is no end to "the limit for one person fewer" while the number of people is unknown.
counts_down_an_unknown(Goal, Scope, Step) :-
    Goal =.. [_|Arguments],
    include(subsumes_term(value(open(_, _, _), _, _, _)), Arguments, Unknowns),
    Unknowns \== [],
    origins(Unknowns, Reads, _),
    term_variables(Goal, Outputs),
    maplist(new_unknown(Reads), [Holds|Outputs]),
    comparison(=, Holds, true, Scope, Step).
