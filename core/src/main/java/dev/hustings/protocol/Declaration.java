package dev.hustings.protocol;

/** Marks the messages that spread a result once it is settled. They are counted, and also shown apart. */
public interface Declaration {}
