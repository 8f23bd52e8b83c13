"""What the agent's tokens cost. The judge's are left out, and an unknown price is unknown, never 0."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

import genai_prices
from inspect_ai.log import EvalSampleSummary
from inspect_ai.model import Model, ModelCost, ModelInfo, ModelUsage, get_model_info, set_model_info
from pydantic import BaseModel, ConfigDict, Field

from tieout import yamlfile
from tieout.content import roots
from tieout.harness import judge, scripted
from tieout.harness.agent import UNMETERED
from tieout.harness.record import NAMESPACE

_KINDS = (
    "input_tokens",
    "output_tokens",
    "total_tokens",
    "input_tokens_cache_read",
    "input_tokens_cache_write",
)
_RATES = {
    "input": "input_tokens",
    "output": "output_tokens",
    "input_cache_read": "input_tokens_cache_read",
    "input_cache_write": "input_tokens_cache_write",
}
_metered: dict[str, ModelCost] = {}
"""The prices that Inspect has from here, which a later run in the same process may replace."""


class Price(BaseModel):
    """Dollars for a million tokens. Cached tokens cost as much as other input unless a price is given."""

    model_config = ConfigDict(extra="forbid")
    input: float = Field(ge=0)
    output: float = Field(ge=0)
    cache_read: float | None = Field(None, ge=0)
    cache_write: float | None = Field(None, ge=0)


class PriceFile(BaseModel):
    model_config = ConfigDict(extra="forbid")
    models: dict[str, Price] = {}


@dataclass(frozen=True)
class Prices:
    overrides: dict[str, Price]

    @classmethod
    def load(cls, content: Path | None = None) -> "Prices":
        files = [root / "leaderboard" / "prices.yaml" for root in reversed(roots(content))]
        listed = [yamlfile.load(file, PriceFile).models for file in files if file.is_file()]
        return cls({name: price for models in listed for name, price in models.items()})

    def cost(self, usage: Mapping[str, ModelUsage], calls: int, on: datetime) -> float | None:
        """One attempt's dollars, at the prices of the day on which it ran."""
        if not usage:
            return None
        costs = [self._cost(model, used, max(calls, 1), on) for model, used in usage.items()]
        return None if None in costs else sum(cost or 0.0 for cost in costs)

    def meter(self, model: Model) -> None:
        """Give Inspect these prices for `--cost-limit`, unless the user has given it others."""
        info = get_model_info(model) or ModelInfo()
        rates = {}
        for rate, kind in _RATES.items():
            # A short request, since Inspect knows only one rate and no long-context one.
            dollars = self._cost(str(model), ModelUsage.model_validate({kind: 1000}), 1, datetime.now(UTC))
            if dollars is None:
                return
            rates[rate] = dollars * 1000
        if info.cost is None or info.cost is _metered.get(str(model)):
            _metered[str(model)] = ModelCost(**rates)
            set_model_info(str(model), info.model_copy(update={"cost": _metered[str(model)]}))

    def _cost(self, model: str, used: ModelUsage, calls: int, on: datetime) -> float | None:
        read, written = used.input_tokens_cache_read or 0, used.input_tokens_cache_write or 0
        if price := self.overrides.get(model):
            return (
                used.input_tokens * price.input
                + used.output_tokens * price.output
                + read * (price.input if price.cache_read is None else price.cache_read)
                + written * (price.input if price.cache_write is None else price.cache_write)
            ) / 1e6
        provider, _, name = model.partition("/")
        if provider == scripted.PROVIDER:
            return 0.0
        if not used.input_tokens + used.output_tokens + read + written:
            return None
        # Long-context rates go by the size of one request, so the attempt is priced as so many average calls.
        # Inspect counts cached tokens apart from input, and genai-prices counts them in it.
        fresh, cache_read, cache_write, output = (
            _average(tokens, calls) for tokens in (used.input_tokens, read, written, used.output_tokens)
        )
        average = genai_prices.Usage(
            input_tokens=fresh + cache_read + cache_write,
            cache_read_tokens=cache_read,
            cache_write_tokens=cache_write,
            output_tokens=output,
        )
        try:
            priced = genai_prices.calc_price(average, name, provider_id=provider, genai_request_timestamp=on)
        except LookupError:
            return None
        return float(priced.total_price) * calls


def _average(tokens: int, calls: int) -> float:
    """In 256ths, which are exact as floats and as decimals: genai-prices refuses parts over their whole."""
    return round(tokens / calls * 256) / 256


def agent_usage(sample: EvalSampleSummary, judge_model: str | None) -> dict[str, ModelUsage]:
    """Tokens by model, less the judge's, which may be the same model as the agent.

    Replies that came with no count are listed as a model with no price, so that the cost is unknown.
    """
    usage, judged = dict(sample.model_usage), sample.role_usage.get(judge.ROLE)
    if judged:
        # Inspect adds up a role's tokens over every model that has held it.
        recorded = [(score.metadata or {}).get(NAMESPACE, {}) for score in (sample.scores or {}).values()]
        judges = next((each["judges"] for each in reversed(recorded) if "judges" in each), [judge_model])
        owed = _tokens(judged)
        for model in (model for model in judges if model in usage):
            both = _tokens(usage.pop(model))
            if rest := both - owed:
                usage[model] = ModelUsage.model_validate(rest)
            owed -= both
    if sample.metadata.get(UNMETERED):
        usage[UNMETERED] = ModelUsage()
    return usage


def _tokens(usage: ModelUsage) -> Counter[str]:
    return Counter({kind: getattr(usage, kind) or 0 for kind in _KINDS})
