package dev.hustings.protocol;

/** The message of the {@link DeclarationBroadcast}. */
public record Declare<O>(O result) implements Declaration {}
