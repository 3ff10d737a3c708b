package dev.hustings.memory;

import java.util.Optional;

/** Which writes may end a process's wait: a code's {@link Code#concerns}, for the memory to ask. */
@FunctionalInterface
interface Interest {
    Interest IN_EVERY_WRITE = (waiting, written) -> true;

    boolean concerns(Object waiting, Object written);

    /** Whether the memory has changed, since this process's last snapshot, in a way that concerns it. */
    default boolean hasNews(int process, View<Object> last, View<Object> now) {
        Object waiting = last.cell(process).orElseThrow();
        for (int writer = 0; writer < now.size(); writer++) {
            // A replicated memory's client can know of less than the snapshot that it borrowed.
            Optional<Object> cell = now.cell(writer);
            if (cell.isPresent() && !cell.equals(last.cell(writer)) && concerns(waiting, cell.get())) {
                return true;
            }
        }
        return false;
    }

    @SuppressWarnings("unchecked") // The memory holds only the states that the code made.
    static <S> Interest of(Code<?, S, ?> code) {
        return (waiting, written) -> code.concerns((S) waiting, (S) written);
    }
}
