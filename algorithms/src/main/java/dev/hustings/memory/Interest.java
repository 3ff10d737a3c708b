package dev.hustings.memory;

/** Which writes may end a process's wait: a code's {@link Code#concerns}, for the memory to ask. */
interface Interest {
    Interest IN_EVERY_WRITE = (waiting, written) -> true;

    boolean concerns(Object waiting, Object written);

    default int audience(Object written) {
        return Integer.MAX_VALUE;
    }

    /** Whether the memory has changed, since this process's last snapshot, in a way that concerns it. */
    default boolean hasNews(int process, View<Object> last, View<Object> now) {
        Object waiting = last.cell(process).orElseThrow();
        return now.hasSince(last, written -> concerns(waiting, written));
    }

    @SuppressWarnings("unchecked") // The memory holds only the states that the code made.
    static <S> Interest of(Code<?, S, ?> code) {
        return new Interest() {
            @Override
            public boolean concerns(Object waiting, Object written) {
                return code.concerns((S) waiting, (S) written);
            }

            @Override
            public int audience(Object written) {
                return code.audience((S) written);
            }
        };
    }
}
