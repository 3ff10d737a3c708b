package dev.hustings.cli.history;

import dev.hustings.input.Names;

/** The events of a history, under the paper's names. */
enum EventKind {
    VCHG("view"),
    MCAST("message"),
    DLVR("message"),
    CRASH(""),
    LEAVE("");

    private static final EventKind[] ALL = values();

    /** What the event names, if anything. */
    final String subject;

    final String word = Names.of(this);

    EventKind(String subject) {
        this.subject = subject;
    }

    static EventKind named(String word) {
        for (EventKind kind : ALL) {
            if (kind.word.equals(word)) {
                return kind;
            }
        }
        return Names.find("event", word, EventKind.class);
    }

    /** An event in one word, since a history can have tens of millions. */
    @SuppressWarnings("EnumOrdinal") // The word never leaves this process's memory.
    long pack(long subjectNumber) {
        return subjectNumber * ALL.length + ordinal();
    }

    static EventKind of(long packed) {
        return ALL[(int) (packed % ALL.length)];
    }

    static long subjectOf(long packed) {
        return packed / ALL.length;
    }
}
