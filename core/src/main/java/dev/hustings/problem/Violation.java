package dev.hustings.problem;

/** A broken property, and how it was broken. */
public record Violation(String property, String detail) {
    @Override
    public String toString() {
        return property + ": " + detail;
    }
}
