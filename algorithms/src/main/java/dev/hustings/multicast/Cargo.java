package dev.hustings.multicast;

/** Internal: marks the messages that carry payloads. A host whose application lags may drop them, and the group slows to its pace. */
public interface Cargo {}
