package dev.hustings.input;

/** A request that Hustings refuses. The message is one line, fit to show to the person who made the request. */
public final class BadInputException extends IllegalArgumentException {
    public BadInputException(String message) {
        super(Text.oneLine(message));
    }

    public BadInputException(String message, Throwable cause) {
        super(Text.oneLine(message), cause);
    }

    /** The same refusal, prefixed with where the input came from, such as a file and line. */
    public BadInputException at(String place) {
        return new BadInputException(place + ": " + getMessage(), this);
    }
}
