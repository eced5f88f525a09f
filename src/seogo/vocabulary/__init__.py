"""Forecasting which English words the next exam of a series will use."""
