"""All that people have decided, as events that are only added. No other code names its tables."""
