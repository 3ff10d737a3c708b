package dev.hustings.election;

/** A processor's output in an election: the id that it takes for the leader's. */
public record Leader(long id) {}
