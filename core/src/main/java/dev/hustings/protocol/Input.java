package dev.hustings.protocol;

/** Something that the application asks of a processor. Implement it with a record. */
public interface Input {}
