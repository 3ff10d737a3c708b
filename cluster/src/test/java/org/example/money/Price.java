package org.example.money;

public record Price(long cents) {}
