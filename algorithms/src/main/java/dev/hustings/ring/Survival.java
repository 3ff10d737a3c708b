package dev.hustings.ring;

/**
 * How an active processor compares its temporary id with its active predecessor's in each phase. This is all that
 * tells D, Peterson's algorithm and DG apart (Yi, sections 4.2 and 4.3).
 */
public enum Survival {
    /** Survive behind a larger id, and take it over. */
    D {
        @Override
        public boolean survives(long received, long tid, boolean oddPhase) {
            return received > tid;
        }
    },

    /** Survive behind a smaller id in odd phases and a larger one in even phases, always keeping the larger. */
    PETERSON {
        @Override
        public boolean survives(long received, long tid, boolean oddPhase) {
            return oddPhase ? received < tid : received > tid;
        }

        @Override
        public long nextTid(long received, long tid) {
            return Math.max(received, tid);
        }
    },

    /** Survive behind a larger id in odd phases (rule D) and a smaller one in even phases (rule G), taking it over. */
    DG {
        @Override
        public boolean survives(long received, long tid, boolean oddPhase) {
            return oddPhase ? received > tid : received < tid;
        }
    };

    /** Whether a processor with this temporary id stays active. Phases are counted from 1. */
    public abstract boolean survives(long received, long tid, boolean oddPhase);

    /** The survivor's temporary id in the next phase. */
    public long nextTid(long received, long tid) {
        return received;
    }
}
