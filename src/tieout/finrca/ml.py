"""A classifier over trail features: of three fitted on train, the best on validation macro F1."""

from typing import Any

from tieout.finrca.answer import Answer
from tieout.finrca.cases import DataSet
from tieout.finrca.extra import optional
from tieout.finrca.features import features
from tieout.finrca.ledger import Ledger
from tieout.finrca.policy import Cause
from tieout.finrca.trail import Anchor, Trail

Features = dict[str, float]
Labelled = tuple[list[Features], list[str]]


def best_classifier(train: Labelled, validation: Labelled, by: str = "f1_macro") -> tuple[str, Any]:
    ensemble, pipeline = optional("sklearn.ensemble"), optional("sklearn.pipeline").make_pipeline
    candidates = {
        "logistic regression": optional("sklearn.linear_model").LogisticRegression(max_iter=2_000),
        "random forest": ensemble.RandomForestClassifier(200, random_state=0),
        "gradient boosting": ensemble.HistGradientBoostingClassifier(
            max_iter=40,
            max_depth=4,
            min_samples_leaf=3,
            l2_regularization=1,
            early_stopping=False,
            random_state=0,
        ),
    }
    vectorizer, scaler = (
        optional("sklearn.feature_extraction").DictVectorizer,
        optional("sklearn.preprocessing").StandardScaler,
    )
    fitted = {
        name: pipeline(vectorizer(sparse=False), scaler(), model).fit(*train)
        for name, model in candidates.items()
    }
    score = optional("sklearn.metrics").get_scorer(by)
    return max(fitted.items(), key=lambda fit: score(fit[1], *validation))


class Classifier:
    """It names a cause and cites nothing, as in the paper."""

    def __init__(self, data: DataSet) -> None:
        def labelled(split: str) -> Labelled:
            cases = data.cases(split)
            return [features(Trail(data.ledger, c.anchor)) for c in cases], [c.cause.value for c in cases]

        self.name, self._model = best_classifier(labelled("train"), labelled("validation"))

    def diagnose(self, questions: list[tuple[Ledger, Anchor]]) -> list[Answer]:
        causes = self._model.predict([features(Trail(*question)) for question in questions])
        return [Answer(Cause(cause)) for cause in causes]
