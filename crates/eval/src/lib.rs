//! Fast SVM classification and cross-validation on any matrix.
