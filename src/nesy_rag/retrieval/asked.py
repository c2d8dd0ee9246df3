"""What a person asked."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from nesy_rag.language.terms import terms_of
from nesy_rag.retrieval import cues
from nesy_rag.retrieval.gist import Terms, topic_words
from nesy_rag.retrieval.question_form import is_open, yes_no_clause
from nesy_rag.retrieval.stance import Stance, stance_of_question
from nesy_rag.retrieval.topic import Topic, topic_of


@dataclass(frozen=True)
class Asked:
    question: str
    story: str = ""
    history: Sequence[tuple[str, str]] = ()

    @cached_property
    def is_open(self) -> bool:
        """It is not a yes/no question."""
        return is_open(self.question)

    @cached_property
    def stance(self) -> Stance:
        return stance_of_question(self.question)

    @cached_property
    def seeks_leave(self) -> bool:
        """ "Can I…?" and "Am I eligible…?", as against "Does it count as…?"."""
        opening = (yes_no_clause(self.question) or [])[:4]
        return not cues.words("polarity.entitling", "question.permitting").isdisjoint(opening)

    @cached_property
    def topic(self) -> Topic:
        return topic_of(self.question)

    @cached_property
    def only_points(self) -> bool:
        """ "Can I get this grant?" and "Is this covered?" leave it to the text to say what."""
        points = not cues.words("wording.pronouns").isdisjoint(yes_no_clause(self.question) or ())
        general = cues.terms("wording.kinds", "wording.dealing")
        return points and not self.stance.demanded and general.issuperset(self.topic.terms)

    @cached_property
    def story_terms(self) -> Terms:
        return self._beyond_the_topic([self.story])

    @cached_property
    def history_terms(self) -> Terms:
        """Of the earlier questions, in an order that does not depend on theirs."""
        return self._beyond_the_topic(sorted(question for question, _ in self.history))

    def _beyond_the_topic(self, texts: Iterable[str]) -> Terms:
        terms = (term for text in texts for term in terms_of(" ".join(topic_words(text))))
        topic = set(self.topic.terms)
        return tuple(term for term in dict.fromkeys(terms) if term not in topic)
