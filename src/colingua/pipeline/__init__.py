"""DVC stages, with their settings, gates, tracking and tuning."""
