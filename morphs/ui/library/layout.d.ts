interface View extends Cell {
  /** Twice the id of its template, plus 1 if it is live. */
  $viewKind: int;
  $viewKey: unknown;
  $viewSlots: unknown;
}
