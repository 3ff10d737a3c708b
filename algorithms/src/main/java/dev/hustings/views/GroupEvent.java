package dev.hustings.views;

import dev.hustings.multicast.Payload;
import java.util.List;

/** What a member of a group tells its application, in the order in which it happened. */
public sealed interface GroupEvent {
    /** The process has started outside the group, and waits for {@link GroupRequest#JOIN}. */
    record Outside(Member me) implements GroupEvent {}

    /** This incarnation waits to be taken into a view. It will not found one alone. */
    record Joining(Member me) implements GroupEvent {}

    /**
     * The paper's vchg.
     *
     * @param newcomers the other members that were not in my last view, and so may need a snapshot
     */
    record Installed(Member me, View view, List<Member> newcomers) implements GroupEvent {}

    /** The paper's mcast, for my next {@code count} messages. They no longer take up room in the backlog. */
    record Sent(int count) implements GroupEvent {}

    /** The paper's dlvr, for a run of one sender's messages. A sender's messages are numbered from 1. */
    record Delivered(Member sender, long first, List<Payload> payloads) implements GroupEvent {}

    /** These messages were not taken, and never will be unless they are multicast again. */
    record Refused(List<Payload> payloads, Reason reason) implements GroupEvent {}

    enum Reason {
        /** Backpressure. Each {@link Sent} makes room again. */
        BACKLOG_FULL,
        /** One of the messages is larger than the setting {@code max-payload}, or there are more than {@code backlog}. */
        TOO_LARGE,
        /** This process has not joined, or has asked to leave. */
        NOT_A_MEMBER
    }

    /** A view change waits for members that cannot be reached. Nothing is sent or delivered until it is resolved. */
    record Blocked(View pending) implements GroupEvent {}

    /** The view change that was blocked can go on. */
    record Resumed() implements GroupEvent {}

    /** This incarnation has ended. The process can join again, as another. */
    record Left(Member me) implements GroupEvent {}

    /** Only in runs with a workload: the workload has nothing to do here until the group does something. */
    record Idle() implements GroupEvent {}
}
