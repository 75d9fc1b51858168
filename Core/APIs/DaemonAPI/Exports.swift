// The types in this module's signatures, so that one import is enough.
@_exported import CercaBase
