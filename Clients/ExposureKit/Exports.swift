// The types in ExposureKit's signatures, so that one import is enough.
@_exported import CercaBase
@_exported import CercaCryptography
@_exported import CercaExposureAPI
@_exported import CercaVerificationAPI
@_exported import DP3T
@_exported import GAEN
