package dev.hustings.outcome;

import java.util.Map;

/**
 * The account of every message. Heartbeats and failed sends stand apart from all other figures.
 *
 * @param messages every send, lost ones and declarations included
 * @param byType {@code messages} by the simple name of their class, most frequent first
 * @param duplicated extra copies that faulty links made
 * @param lost dropped by a link, or addressed to a crashed processor
 * @param held kept back on a held or delayed link
 * @param failedSends sends that a dead link reported back to the sender
 * @param maxPerProcessor the most messages that one processor sent and received
 */
public record Traffic(
        long messages,
        Map<String, Long> byType,
        long declarations,
        long duplicated,
        long delivered,
        long lost,
        long held,
        long heartbeats,
        long failedSends,
        long maxPerProcessor) {

    /** Messages that wait in a mailbox. None do once a network is at rest, unless a processor is paused. */
    public long inFlight() {
        return messages + duplicated - delivered - lost - held;
    }
}
