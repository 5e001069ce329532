"""What can be measured of a model. Each metric turns a column of outcomes into an `Estimate`."""
