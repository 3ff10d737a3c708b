package dev.hustings.order;

import dev.hustings.protocol.Input;

/** The application will multicast no more. A run completes when every live member has finished and delivered all. */
public record Finish() implements Input {}
