"""A module for each task, as `transfer.task.Task` describes it."""
