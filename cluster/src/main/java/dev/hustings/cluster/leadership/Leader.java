package dev.hustings.cluster.leadership;

import org.apache.pekko.actor.Address;

/** The node that was elected, and its term's fencing token. */
public record Leader(Address node, long token) {}
