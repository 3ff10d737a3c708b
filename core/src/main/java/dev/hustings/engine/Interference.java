package dev.hustings.engine;

/** Internal: where faults meet a running network. The actor runtime calls it from its processors' threads. */
public interface Interference {
    Interference NONE = new Interference() {
        @Override
        public boolean touches(int from, int port) {
            return false;
        }

        @Override
        public Fate carry(int from, int port, Object message) {
            throw new IllegalStateException("no channel is touched");
        }

        @Override
        public void output(int position, Object output) {}
    };

    /** Whether messages on this channel must be {@link #carry carried}. Others go straight to their mailbox. */
    boolean touches(int from, int port);

    /** Decides the message's fate, and posts whatever is to arrive, now or later. */
    Fate carry(int from, int port, Object message);

    /** Lets an output trigger a fault. */
    void output(int position, Object output);
}
