package dev.hustings.protocol;

/** Names a timer. Implement it with an enum or a record: equal values are the same timer. */
public interface Timer {}
