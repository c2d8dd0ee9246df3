:- module(nesy_service,
          [ serve/2                     % +Request, -Reply
          ]).
:- use_module(library(apply), [maplist/3]).

/** <module> The one door between Python and Prolog

A request is the text of request(File, Goal, Inferences). The file is loaded on first use, and
Goal is called in its module with one more argument, the answer. The reply is the answer as
nested lists of strings and integers, which Python reads as JSON.
*/

%!  serve(+Request:string, -Reply:string) is det.

serve(Request, Reply) :-
    catch(answer(Request, Lists), Error, refusal(Error, Lists)),
    format(string(Reply), "~W", [Lists, [quoted(true), character_escapes_unicode(false)]]).

answer(Request, Lists) :-
    term_string(request(File, Goal, Inferences), Request),
    loaded(File, Module),
    (   call_with_inference_limit(( call(Module:Goal, Answer), lists(ok(Answer), Lists) ),
                                  Inferences, Outcome)
    ->  (   Outcome == inference_limit_exceeded
        ->  throw(fault("the rules take more than ~D steps to run", [Inferences]))
        ;   true
        )
    ;   throw(fault("Prolog found no answer to a request to its ~w", [File]))
    ).

loaded(File, Module) :-
    atom_concat(nesy_, File, Module),
    (   current_module(Module)
    ->  true
    ;   use_module(nesy_rag(File), [])
    ).

refusal(Error, ["fault", Message]) :-
    cause(Error, Format, Arguments),
    format(string(Message), Format, Arguments).

cause(fault(Format, Arguments), Format, Arguments) :- !.
cause(error(resource_error(_), _), "the rules ran out of memory", []) :- !.
cause(Error, "a rule raised ~W", [Error, [quoted(true), max_depth(6)]]).

%!  lists(+Term, -Lists) is det.
%
%   A compound becomes a list that starts with its name, and an atom a string unless JSON has it.

lists(Term, Lists) :-
    (   atom(Term)
    ->  (   json_constant(Term)
        ->  Lists = Term
        ;   atom_string(Term, Lists)
        )
    ;   is_list(Term)
    ->  maplist(lists, Term, Lists)
    ;   compound(Term)
    ->  compound_name_arguments(Term, Name, Arguments),
        atom_string(Name, Tag),
        Lists = [Tag|Rest],
        maplist(lists, Arguments, Rest)
    ;   rational(Term, Numerator, Denominator),
        Denominator > 1
    ->  Lists = ["ratio", Numerator, Denominator]
    ;   Lists = Term
    ).

json_constant(true).
json_constant(false).
json_constant(null).
