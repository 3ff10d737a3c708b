package dev.hustings.order;

import dev.hustings.multicast.Payload;
import dev.hustings.protocol.Input;

/** The application's answer to {@link Notice.SnapshotWanted}: its state after the final deliveries up to then. */
public record Snapshot(Checkpoint checkpoint, Payload state) implements Input {}
