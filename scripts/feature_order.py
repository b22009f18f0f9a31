"""import-linter contracts that find their layers and containers in the code itself."""

from pathlib import Path
from typing import Any

from importlinter.contracts.layers import LayersContract

from bot.features import FEATURES


class FeatureOrder(LayersContract):
    """The layers contract, with the last feature as the top layer."""

    def __init__(
        self, name: str, session_options: dict[str, Any], contract_options: dict[str, Any]
    ) -> None:
        super().__init__(name, session_options, contract_options | {"layers": [*FEATURES[::-1]]})


class InnerLayers(LayersContract):
    """The layers contract, within the core, each feature and each subject that is a package."""

    def __init__(
        self, name: str, session_options: dict[str, Any], contract_options: dict[str, Any]
    ) -> None:
        root = Path(__file__).parents[1]
        layers = {layer.strip("()") for layer in contract_options["layers"]}
        packages = [file.parent for file in root.glob("bot/features/*/**/__init__.py")]
        containers = [
            ".".join(package.relative_to(root).parts)
            for package in (root / "bot/game", *packages)
            if package.name not in layers
        ]
        super().__init__(name, session_options, contract_options | {"containers": containers})
