package dev.hustings.memory;

/** Which writes may end a process's wait: a code's {@link Code#concerns}, for the memory to ask. */
@FunctionalInterface
interface Interest {
    Interest IN_EVERY_WRITE = (waiting, written) -> true;

    boolean concerns(Object waiting, Object written);

    /** Whether the memory has changed, since this process's last snapshot, in a way that concerns it. */
    default boolean hasNews(int process, View<Object> last, View<Object> now) {
        Object waiting = last.cell(process).orElseThrow();
        return now.hasSince(last, written -> concerns(waiting, written));
    }

    @SuppressWarnings("unchecked") // The memory holds only the states that the code made.
    static <S> Interest of(Code<?, S, ?> code) {
        return (waiting, written) -> code.concerns((S) waiting, (S) written);
    }
}
