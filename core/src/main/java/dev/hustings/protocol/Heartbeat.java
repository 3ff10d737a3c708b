package dev.hustings.protocol;

/** Marks the messages that only show their sender to be alive. They are left out of message counts and bounds. */
public interface Heartbeat extends Repeated {}
