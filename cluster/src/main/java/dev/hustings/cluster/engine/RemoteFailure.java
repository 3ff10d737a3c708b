package dev.hustings.cluster.engine;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stands for what a protocol threw on another node, with its text and its stack. */
final class RemoteFailure extends RuntimeException {
    /** The same, as it crosses the wire. */
    record Summary(String text, boolean outOfMemory, List<Line> stack) {
        static Summary of(Throwable thrown) {
            return new Summary(
                    thrown.toString(),
                    thrown instanceof OutOfMemoryError,
                    Stream.of(thrown.getStackTrace())
                            .map(at -> new Line(
                                    at.getClassName(), at.getMethodName(), at.getFileName(), at.getLineNumber()))
                            .toList());
        }

        Throwable rebuild() {
            Throwable rebuilt = outOfMemory ? new OutOfMemoryError(text) : new RemoteFailure(text);
            rebuilt.setStackTrace(stack.stream()
                    .map(line -> new StackTraceElement(line.type, line.method, line.file, line.number))
                    .toArray(StackTraceElement[]::new));
            return rebuilt;
        }
    }

    record Line(String type, String method, @Nullable String file, int number) {}

    private RemoteFailure(String text) {
        super(text);
    }

    @Override
    @SuppressWarnings("OverrideThrowableToString") // The message starts with the class of the original.
    public String toString() {
        return String.valueOf(getMessage());
    }
}
