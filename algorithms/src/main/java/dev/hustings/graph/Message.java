package dev.hustings.graph;

import dev.hustings.topology.Port;

/** The paper's seven messages, and the greeting from which links get their weights. */
sealed interface Message {
    record Hello(long id, Port port) implements Message {}

    record Connect(int level) implements Message {}

    record Initiate(int level, Weight fragment, boolean finding) implements Message {}

    record Test(int level, Weight fragment) implements Message {}

    record Accept() implements Message {}

    record Reject() implements Message {}

    record Report(Weight best) implements Message {}

    record ChangeRoot() implements Message {}
}
