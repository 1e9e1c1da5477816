"""Saved views of the MLflow UI, whose own table of runs shows no metric until its columns are chosen."""

import json
from collections.abc import Iterable

from mlflow import MlflowClient

from colingua.pipeline.records import Record


def save_views(client: MlflowClient, experiment_id: str, records: Iterable[Record]) -> dict[str, str]:
    """Store each view with the experiment, and return its address within the UI."""
    addresses, stored = {}, client.get_experiment(experiment_id).tags
    for view, record in {record.view: record for record in records}.items():
        columns = [f"{'params' if name in record.params else 'metrics'}.`{name}`" for name in record.columns]
        state = {
            "searchFilter": f"tags.view = '{view}'",
            "selectedColumns": columns,
            "orderByKey": columns[0],
            "orderByAsc": False,
        }
        saved = json.dumps({"name": view, "createdAt": 0, "state": json.dumps(state)})
        key = view.replace("+", "_")  # a tag's name can't hold a plus
        tag = f"mlflow.sharedViewState.{key}"
        if stored.get(tag) != saved:  # any write makes the other experiments check their runs again
            client.set_experiment_tag(experiment_id, tag, saved)
        addresses[view] = (
            f"#/experiments/{experiment_id}/runs?workflowType=machine_learning&viewStateShareKey={key}"
        )
    return addresses
