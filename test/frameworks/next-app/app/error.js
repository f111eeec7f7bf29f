"use client";

export default function Failed() {
  return <p role="alert">Orders did not load</p>;
}
