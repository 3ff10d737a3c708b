package dev.hustings.consensus;

import dev.hustings.protocol.Input;

/** Asks a processor of {@link Consensus} to go on with another mutation. */
public record Mutate(Mutation mutation) implements Input {}
